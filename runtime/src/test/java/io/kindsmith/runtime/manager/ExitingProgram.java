package io.kindsmith.runtime.manager;

import java.util.Map;

/** A controller process whose own code calls {@code System.exit(7)}: in its set-up, or when it leaves the election. */
final class ExitingProgram {
    private ExitingProgram() {}

    public static void main(String[] args) {
        boolean inSetUp = Boolean.getBoolean("inSetUp");
        LeaderElectionOptions election = LeaderElectionOptions.defaults().onStopped(() -> System.exit(7));
        Launcher.of("tester", manager -> {
                    if (inSetUp) {
                        System.exit(7);
                    }
                })
                .options(ManagerOptions.defaults().leaderElection(election))
                .environment(Map.of())
                .launch(args);
    }
}
