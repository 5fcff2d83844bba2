package io.kindsmith.runtime.manager;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.kindsmith.runtime.cache.EventHandler;
import java.time.temporal.ChronoUnit;
import java.util.Map;

/** A controller process whose own code calls {@code System.exit(7)}, in the place that the property "exitIn" names. */
final class ExitingProgram {
    private ExitingProgram() {}

    public static void main(String[] args) {
        LeaderElectionOptions election = LeaderElectionOptions.defaults().onStopped(() -> exitIn("onStopped"));
        Launcher.of("tester", ExitingProgram::setUp)
                .options(ManagerOptions.defaults()
                        .leaderElection(election)
                        .shutdownTimeout(ChronoUnit.FOREVER.getDuration()))
                .environment(Map.of())
                .launch(args);
    }

    private static void setUp(Manager manager) {
        exitIn("setUp");
        manager.informerFactory().informer(Replica.CONFIG_MAPS).addHandler(new EventHandler<>() {
            @Override
            public void onAdd(ConfigMap map, boolean initialList) {
                exitIn("handler");
            }
        });
    }

    private static void exitIn(String place) {
        if (place.equals(System.getProperty("exitIn"))) {
            System.exit(7);
        }
    }
}
