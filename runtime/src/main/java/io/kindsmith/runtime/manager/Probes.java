package io.kindsmith.runtime.manager;

import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.cache.InformerHealth;
import io.kindsmith.runtime.manager.HealthServer.Page;
import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Predicate;

/** Answers {@code /healthz} and {@code /readyz} with a line for each informer and check, as kube-apiserver's verbose form does. */
final class Probes {
    final Checks readyChecks = new Checks("ready check");
    final Checks healthChecks = new Checks("health check");

    private final Parts parts;
    private final Duration staleAfter;
    private final Clock clock;
    private final Instant created;

    Probes(Parts parts, ManagerOptions options) {
        this.parts = parts;
        this.staleAfter = options.staleAfter();
        this.clock = options.clock();
        this.created = clock.now();
    }

    /** A restart does not bring a server back, so only a long outage counts. */
    Page live(Phase phase) {
        Report report = new Report(phase, phase != Phase.FAILED);
        addInformers(report, true, health -> {
            Duration silence = Duration.between(health.lastContact().orElse(created), clock.now());
            return health.connected() || silence.compareTo(staleAfter) < 0;
        });
        return report.with(healthChecks);
    }

    /**
     * A replica that stands by is ready, or a rolling update would wait for ever. Informers that may need this Pod to
     * serve their lists do not count, or neither would ever be ready.
     */
    Page ready(Phase phase) {
        boolean serves = !parts.components().of(Stage.BEFORE_INFORMERS).isEmpty();
        Report report = new Report(
                phase, phase == Phase.RUNNING || phase == Phase.STANDING_BY || (serves && phase == Phase.SYNCING));
        addInformers(report, !serves, health -> health.synced() && health.connected());
        return report.with(readyChecks);
    }

    private void addInformers(Report report, boolean counted, Predicate<InformerHealth> check) {
        for (InformerFactories.Named named : parts.informers().all()) {
            for (Informer<?> informer : named.factory().informers()) {
                InformerHealth health = informer.health();
                boolean passed = check.test(health);
                String line = named.prefix() + informer + ": " + health;
                report.add(passed || !counted, passed || counted ? line : line + " (not required)");
            }
        }
    }

    private static final class Report {
        private final StringBuilder text = new StringBuilder();
        private boolean ok = true;

        Report(Phase phase, boolean phaseOk) {
            add(phaseOk, "manager: " + phase.description());
        }

        void add(boolean passed, String line) {
            ok &= passed;
            text.append((passed ? "[+]" : "[-]") + line.replaceAll("\\R", " ") + "\n");
        }

        Page with(Checks checks) {
            checks.run().forEach(check -> add(check.passed(), check.name() + (check.passed() ? ": ok" : ": failed")));
            return new Page(ok ? 200 : 503, text + (ok ? "ok\n" : "failed\n"));
        }
    }
}
