package io.kindsmith.runtime.manager;

import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.cache.InformerFactory;
import io.kindsmith.runtime.cache.InformerHealth;
import io.kindsmith.runtime.manager.HealthServer.Page;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Predicate;

/** Answers {@code /healthz} and {@code /readyz} with a line for each informer, as kube-apiserver's verbose form does. */
final class Probes {
    private final InformerFactory factory;
    private final Duration staleAfter;
    private final Instant created;

    Probes(InformerFactory factory, Duration staleAfter) {
        this.factory = factory;
        this.staleAfter = staleAfter;
        this.created = now();
    }

    /** A restart does not bring a server back, so only a long outage counts. */
    Page live(Manager.Phase phase) {
        return page(phase, phase != Manager.Phase.FAILED, health -> {
            Duration silence = Duration.between(health.lastContact().orElse(created), now());
            return health.connected() || silence.compareTo(staleAfter) < 0;
        });
    }

    /** A replica that stands by is ready, or a rolling update would wait for ever. */
    Page ready(Manager.Phase phase) {
        boolean running = phase == Manager.Phase.RUNNING || phase == Manager.Phase.STANDING_BY;
        return page(phase, running, health -> health.synced() && health.connected());
    }

    private Page page(Manager.Phase phase, boolean phaseOk, Predicate<InformerHealth> check) {
        boolean ok = phaseOk;
        StringBuilder text = new StringBuilder(mark(phaseOk) + "manager: " + phase.description() + "\n");
        for (Informer<?> informer : factory.informers()) {
            InformerHealth health = informer.health();
            boolean passed = check.test(health);
            ok &= passed;
            text.append(mark(passed) + informer + ": " + health.toString().replaceAll("\\R", " ") + "\n");
        }
        return new Page(ok ? 200 : 503, text + (ok ? "ok\n" : "failed\n"));
    }

    private static String mark(boolean ok) {
        return ok ? "[+]" : "[-]";
    }

    private Instant now() {
        return factory.apiClient().clock().now();
    }
}
