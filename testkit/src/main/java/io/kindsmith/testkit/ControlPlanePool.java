package io.kindsmith.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.TestAbortedException;

/** The control planes of one test run. Each is lent to one test class at a time, so that a class may restart it. */
final class ControlPlanePool implements AutoCloseable {
    private static final AtomicBoolean SAID_WHY_SKIPPED = new AtomicBoolean();

    private record Idle(List<String> flags, ControlPlane plane) {}

    private final List<Idle> idle = new ArrayList<>();

    static ControlPlanePool of(ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.create(ControlPlanePool.class))
                .getOrComputeIfAbsent("pool", key -> new ControlPlanePool(), ControlPlanePool.class);
    }

    ControlPlane borrow(List<String> flags) {
        synchronized (this) {
            for (Idle each : idle) {
                if (each.flags().equals(flags)) {
                    idle.remove(each);
                    return each.plane();
                }
            }
        }
        ControlPlaneOptions options = ControlPlaneOptions.defaults().apiServerFlags(flags.toArray(String[]::new));
        if (options.assets().isEmpty() && !Boolean.getBoolean("kindsmith.testkit.requireControlPlane")) {
            String message =
                    "Skipping tests that need a real control plane. To run them, " + ControlPlane.HOW_TO_ENABLE;
            if (!SAID_WHY_SKIPPED.getAndSet(true)) {
                System.err.println(message);
            }
            throw new TestAbortedException(message);
        }
        return ControlPlane.start(options);
    }

    synchronized void giveBack(List<String> flags, ControlPlane plane) {
        idle.add(new Idle(flags, plane));
    }

    @Override
    public synchronized void close() {
        idle.forEach(each -> each.plane().close());
        idle.clear();
    }
}
