package io.kindsmith.testkit;

import io.kindsmith.testkit.internal.http.Interceptor;
import io.kindsmith.testkit.internal.wire.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The faults that a test has asked for, and the requests that have come. */
final class Script implements Interceptor {
    private static final class Pending {
        final Fault fault;
        long left;

        Pending(Fault fault) {
            this.fault = fault;
            left = fault.count();
        }
    }

    private final List<Pending> faults = new ArrayList<>();
    private final List<RecordedRequest> requests = new ArrayList<>();
    private CountDownLatch cleared = new CountDownLatch(1);

    synchronized void inject(Fault fault) {
        faults.add(new Pending(fault));
    }

    synchronized void clearFaults() {
        faults.clear();
        cleared.countDown();
        cleared = new CountDownLatch(1);
    }

    synchronized List<RecordedRequest> requests() {
        return List.copyOf(requests);
    }

    synchronized void clearRequests() {
        requests.clear();
    }

    /**
     * A request that is held up is recorded at once. Any other is recorded when it has been dealt with, so that a test
     * which sees a watch in the record can count on its being open.
     */
    @Override
    public Answer intercept(Request request) throws InterruptedException {
        RecordedRequest recorded = new RecordedRequest(request);
        Fault fault;
        CountDownLatch release;
        synchronized (this) {
            fault = take(recorded);
            release = cleared;
        }
        Verdict verdict = fault == null ? new Proceed() : fault.verdict();
        if (fault == null || fault.holdFor().isZero()) {
            return new Answer(verdict, () -> add(recorded));
        }
        add(recorded);
        var unused = release.await(TimeUnit.NANOSECONDS.convert(fault.holdFor()), TimeUnit.NANOSECONDS);
        return new Answer(verdict, () -> {});
    }

    private synchronized void add(RecordedRequest request) {
        requests.add(request);
    }

    private @Nullable Fault take(RecordedRequest request) {
        for (Pending pending : faults) {
            if (pending.left > 0 && pending.fault.matches(request)) {
                pending.left--;
                return pending.fault;
            }
        }
        return null;
    }
}
