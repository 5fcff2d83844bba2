package io.kindsmith.runtime.manager;

import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.TerminalException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;

/** A controller process whose every reconcile leaves a line in the log. */
final class LoggingProgram {
    private LoggingProgram() {}

    public static void main(String[] args) {
        System.setProperty("org.slf4j.simpleLogger.log.io.kindsmith", "debug");
        Launcher.of("tester", LoggingProgram::setUp)
                .options(ManagerOptions.defaults()
                        .healthAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)))
                .environment(Map.of())
                .launch(args);
    }

    private static void setUp(Manager manager) {
        manager.add(Controller.of(manager.informerFactory().informer(Replica.CONFIG_MAPS))
                .reconciler(map -> {
                    throw new TerminalException("as planned");
                })
                .build());
    }
}
