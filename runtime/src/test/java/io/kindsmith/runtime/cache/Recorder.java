package io.kindsmith.runtime.cache;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;

/** A handler that writes down each call, such as {@code update a@1 a@2}, and can be made to block in them. */
class Recorder implements EventHandler<HasMetadata> {
    private final BlockingQueue<String> calls = new LinkedBlockingQueue<>();
    private volatile CountDownLatch gate = new CountDownLatch(0);

    static String describe(HasMetadata object) {
        return object.getMetadata().getName() + "@" + object.getMetadata().getResourceVersion();
    }

    @Override
    public void onAdd(HasMetadata object, boolean initialList) {
        record((initialList ? "initial " : "add ") + describe(object));
    }

    @Override
    public void onUpdate(HasMetadata oldObject, HasMetadata newObject) {
        record("update " + describe(oldObject) + " " + describe(newObject));
    }

    @Override
    public void onDelete(HasMetadata object, boolean tombstone) {
        record((tombstone ? "tombstone " : "delete ") + describe(object));
    }

    void record(String call) {
        calls.add(call);
        try {
            gate.await();
        } catch (InterruptedException e) {
            calls.add("interrupted");
        }
    }

    Recorder blocking() {
        gate = new CountDownLatch(1);
        return this;
    }

    void release() {
        gate.countDown();
    }

    void expect(String... expected) {
        assertThat(take(expected.length)).containsExactly(expected);
    }

    void expectInAnyOrder(String... expected) {
        assertThat(take(expected.length)).containsExactlyInAnyOrder(expected);
    }

    void expectNoMore() {
        assertThat(calls).isEmpty();
    }

    List<String> take(int count) {
        List<String> taken = new ArrayList<>();
        try {
            while (taken.size() < count) {
                String call = calls.poll(60, SECONDS);
                assertThat(call).as("the call after %s", taken).isNotNull();
                taken.add(call);
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        return taken;
    }
}
