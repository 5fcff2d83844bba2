package io.kindsmith.runtime.manager;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * Takes over SIGTERM and SIGINT. A shutdown hook alone would leave the exit status at 143, which Kubernetes shows as an
 * error, and would run beside the hooks that close the logging and HTTP libraries.
 */
final class Signals {
    private Signals() {}

    /** {@code sun.misc.Signal} is the JDK's only way. It is called by reflection because a runtime may leave it out. */
    static void onTermination(Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            MethodHandle run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(action);
            Object handler =
                    MethodHandleProxies.asInterfaceInstance(handlerType, MethodHandles.dropArguments(run, 0, signal));
            for (String name : List.of("TERM", "INT")) {
                signal.getMethod("handle", signal, handlerType)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
            }
        } catch (ReflectiveOperationException e) {
            LoggerFactory.getLogger(Launcher.class).debug("Cannot handle signals, so the shutdown hook will", e);
        }
    }
}
