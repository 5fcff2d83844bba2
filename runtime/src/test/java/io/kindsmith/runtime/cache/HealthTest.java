package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.cache.ScriptedServer.Request;
import io.kindsmith.runtime.metrics.FakeMetrics;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class HealthTest extends ScriptedTest {

    @Test
    void healthFollowsAFailureAndTheRecovery() throws Exception {
        assertThat(create().health()).hasToString("not synced, not connected");
        Request watch = startWith();
        clock.advance(Duration.ofSeconds(40));
        Instant contact = clock.now();
        watch.bookmark("11");
        awaitApplied("11");
        assertThat(informer.health()).hasToString("synced, connected, last contact " + contact);

        clock.advance(Duration.ofSeconds(5));
        watch.error(403, "Forbidden");
        InformerException error = expectError(Reason.WATCH);
        assertThat(error.time()).isEqualTo(clock.now());
        assertThat(error.type()).isEqualTo(Widget.TYPE);
        assertThat(informer.health().synced()).isTrue();
        assertThat(informer.health().connected()).isFalse();
        assertThat(informer.health().lastContact()).hasValue(contact);

        passBackoff();
        server.expectList("11").list("12");
        server.expectWatch("12");
        assertThat(informer.health().connected()).isTrue();
        assertThat(informer.health().lastContact()).hasValue(clock.now());
        assertThat(informer.health().lastError()).hasValue(error);

        factory.close();
        assertThat(informer.health().connected()).isFalse();
    }

    @Test
    void metricsShowWhatHealthDoesUntilClose() {
        FakeMetrics metrics = new FakeMetrics();
        options = options.metrics(metrics);
        handler.blocking();
        startWith(widget("a", 1))
                .event("ADDED", widget("b", 11))
                .event("ADDED", misfit("bad", 12))
                .end();
        server.expectWatch("12");
        clock.advance(Duration.ofSeconds(7));

        String labels = "{class=" + Widget.class.getName() + ", group=cache.example.com, resource=widgets, version=v1}";
        assertThat(metrics.count("informer_lists_total" + labels)).isEqualTo(1);
        assertThat(metrics.count("informer_watches_total" + labels)).isEqualTo(2);
        assertThat(metrics.count("informer_watch_events_total" + labels)).isEqualTo(2);
        assertThat(metrics.count("informer_errors_total" + labels.replace("resource", "reason=decode, resource")))
                .isEqualTo(1);
        assertThat(metrics.value("informer_synced" + labels)).isEqualTo(1);
        assertThat(metrics.value("informer_connected" + labels)).isEqualTo(1);
        assertThat(metrics.value("informer_cached_objects" + labels)).isEqualTo(2);
        assertThat(metrics.value("informer_skipped_objects" + labels)).isEqualTo(1);
        assertThat(metrics.value("informer_handler_backlog" + labels)).isEqualTo(1);
        assertThat(metrics.value("informer_last_contact_age_seconds" + labels)).isEqualTo(7);

        handler.release();
        factory.close();
        assertThat(metrics.names()).allMatch(name -> name.contains("_total{"));
    }
}
