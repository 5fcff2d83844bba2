package io.kindsmith.runtime.manager;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A manager's components. Those of one stage start one by one in the order they were added, and stop in the reverse. */
final class Components {
    private static final Logger log = LoggerFactory.getLogger(Manager.class);

    private final List<ComponentRunner> runners = new CopyOnWriteArrayList<>();

    /** The real time that cancelled components have between them, to close their ports and run their finally blocks. */
    private Duration lastChance = Duration.ofSeconds(2);

    void add(ComponentRunner runner) {
        Manager.checkPartName("component", runner.name(), runners.stream().map(ComponentRunner::name));
        runners.add(runner);
    }

    List<ComponentRunner> of(Stage stage) {
        return runners.stream().filter(runner -> runner.stage() == stage).toList();
    }

    boolean ownCurrentThread() {
        return runners.stream().anyMatch(ComponentRunner::isOnCurrentThread);
    }

    /** Returns false if one failed or was stopped; the rest are then not started. */
    boolean start(Stage stage) {
        return of(stage).stream().allMatch(ComponentRunner::start);
    }

    void run(Stage stage) {
        of(stage).forEach(ComponentRunner::run);
    }

    void cancel(Stage stage) {
        of(stage).forEach(ComponentRunner::cancel);
    }

    /** Cancels those that outlast the time that is left, and returns whether none can still be acting. */
    boolean stop(Stage stage, Supplier<Duration> timeLeft) {
        List<ComponentRunner> reversed = new ArrayList<>(of(stage));
        Collections.reverse(reversed);
        // A reconciler that closes its manager has been interrupted by now, which is no reason to skip the waits.
        boolean interrupted = Thread.interrupted();
        for (ComponentRunner runner : reversed) {
            runner.stop();
            try {
                if (!runner.awaitStopped(timeLeft.get())) {
                    cancel(runner);
                }
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return reversed.stream().allMatch(ComponentRunner::isIdle);
    }

    private void cancel(ComponentRunner runner) throws InterruptedException {
        runner.cancel();
        long start = System.nanoTime();
        if (!runner.join(lastChance)) {
            log.warn("{} did not stop in time", runner.name());
        }
        lastChance = lastChance.minusNanos(System.nanoTime() - start);
    }
}
