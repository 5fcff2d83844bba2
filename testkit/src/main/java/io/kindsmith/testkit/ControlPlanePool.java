package io.kindsmith.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.TestAbortedException;

/** The control planes of one test run. Each is lent to one test class at a time, so that a class may restart it. */
final class ControlPlanePool implements AutoCloseable {
    private record Idle(List<String> flags, ControlPlane plane) {}

    private final List<Idle> idle = new ArrayList<>();
    private final ControlPlaneOptions binaries;
    private final boolean required;
    private final Consumer<String> console;
    private boolean saidWhySkipped;

    ControlPlanePool(ControlPlaneOptions binaries, boolean required, Consumer<String> console) {
        this.binaries = binaries;
        this.required = required;
        this.console = console;
    }

    static ControlPlanePool of(ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.create(ControlPlanePool.class))
                .getOrComputeIfAbsent(
                        "pool",
                        key -> new ControlPlanePool(ControlPlaneOptions.defaults(), required(), System.err::println),
                        ControlPlanePool.class);
    }

    static boolean required() {
        return Boolean.getBoolean("kindsmith.testkit.requireControlPlane");
    }

    ControlPlane borrow(List<String> flags) {
        synchronized (this) {
            if (binaries.assets().isEmpty() && !required) {
                String message =
                        "Skipping tests that need a real control plane. To run them, " + ControlPlane.HOW_TO_ENABLE;
                if (!saidWhySkipped) {
                    console.accept(message);
                }
                saidWhySkipped = true;
                throw new TestAbortedException(message);
            }
            for (int i = 0; i < idle.size(); i++) {
                if (idle.get(i).flags().equals(flags)) {
                    return idle.remove(i).plane();
                }
            }
        }
        return ControlPlane.start(binaries.apiServerFlags(flags.toArray(String[]::new)));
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
