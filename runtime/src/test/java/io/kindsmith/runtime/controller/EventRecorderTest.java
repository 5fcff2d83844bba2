package io.kindsmith.runtime.controller;

import static io.kindsmith.runtime.controller.Rig.until;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.metrics.FakeMetrics;
import io.kindsmith.runtime.time.FakeClock;
import io.kindsmith.testkit.EmbeddedServer;
import io.kindsmith.testkit.Fault;
import io.kindsmith.testkit.KubernetesExtension;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(180)
class EventRecorderTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded();

    private final FakeClock clock = new FakeClock();
    private final FakeMetrics metrics = new FakeMetrics();
    private EmbeddedServer server;
    private EventRecorder recorder;
    private Widget widget;
    private int markers;

    @BeforeEach
    void setUp() {
        server = kubernetes.embeddedServer();
        recorder = EventRecorder.create(ApiClient.create(kubernetes.client()).withClock(clock), "tester", metrics);
        widget = widget("web");
    }

    @AfterEach
    void tearDown() {
        recorder.close();
    }

    private static Widget widget(String name) {
        Widget widget = Widget.named(name);
        widget.getMetadata().setNamespace(kubernetes.namespace());
        widget.getMetadata().setUid("uid-" + name);
        return widget;
    }

    private static List<Event> about(String name, String namespace) {
        return kubernetes.client().v1().events().inNamespace(namespace).list().getItems().stream()
                .filter(event -> event.getInvolvedObject().getName().equals(name))
                .toList();
    }

    /** Returns the widget's events once all those recorded so far have been dealt with. */
    private List<Event> events() {
        String marker = "marker" + markers++;
        recorder.normal(widget(marker), "Marker", "");
        until(() -> !about(marker, kubernetes.namespace()).isEmpty());
        // The next step of the clock must not time the marker's request out.
        until(() -> clock.pendingWaits().isEmpty());
        return about("web", kubernetes.namespace());
    }

    private long dropped(String reason) {
        return metrics.count("events_dropped_total{component=tester, reason=" + reason + "}");
    }

    private long writes() {
        return server.requests().stream()
                .filter(request ->
                        request.resource().equals("events") && !request.verb().equals("list"))
                .filter(request -> request.namespace().equals(kubernetes.namespace()))
                .count();
    }

    @Test
    void eventIsNamedForItsObjectAndTheTime() {
        recorder.warning(widget, "Broken", "it broke");
        assertThat(events()).singleElement().satisfies(event -> {
            assertThat(event.getMetadata().getName()).isEqualTo("web." + Long.toHexString(1_893_456_000_000_000_000L));
            assertThat(event.getInvolvedObject().getUid()).isEqualTo("uid-web");
            assertThat(event.getInvolvedObject().getKind()).isEqualTo("Widget");
            assertThat(List.of(event.getType(), event.getReason(), event.getMessage()))
                    .containsExactly("Warning", "Broken", "it broke");
            assertThat(event.getSource().getComponent()).isEqualTo("tester");
            assertThat(event.getCount()).isOne();
        });
    }

    @Test
    void clusterScopedObjectsGoInDefaultAndOddNamesGetAUuid() {
        recorder.normal(Widget.named("system:odd"), "Seen", "");
        events();
        String name = about("system:odd", "default").get(0).getMetadata().getName();
        assertThat(UUID.fromString(name)).hasToString(name);
    }

    @Test
    void badEventsAreDroppedWithoutAnException() {
        recorder.normal(new Widget(), "Nameless", "");
        recorder.normal(null, "Nothing", "");
        assertThat(events()).isEmpty();
        assertThat(writes()).isOne();
        assertThat(dropped("invalid")).isEqualTo(2);
    }

    @Test
    void repeatRaisesTheCountAndIsCreatedAgainIfTheEventHasExpired() {
        recorder.normal(widget, "Synced", "same");
        events();
        clock.advance(ofSeconds(7));
        recorder.normal(widget, "Synced", "same");
        Event event = events().get(0);
        assertThat(List.<Object>of(event.getCount(), event.getFirstTimestamp(), event.getLastTimestamp()))
                .containsExactly(2, "2030-01-01T00:00:00Z", "2030-01-01T00:00:07Z");

        kubernetes.client().resource(event).delete();
        recorder.normal(widget, "Synced", "same");
        assertThat(events()).extracting(Event::getCount).containsExactly(3);
    }

    @Test
    void fromTheTenthMessageSimilarEventsAreMergedUntilALongGap() {
        IntStream.rangeClosed(1, 12).forEach(i -> recorder.normal(widget, "Scaled", "to " + i));
        assertThat(events()).hasSize(10).last().satisfies(merged -> {
            assertThat(merged.getMessage()).isEqualTo("(combined from similar events): to 12");
            assertThat(merged.getCount()).isEqualTo(3);
        });
        clock.advance(ofSeconds(601));
        recorder.normal(widget, "Scaled", "to 13");
        assertThat(events()).extracting(Event::getMessage).contains("to 13");
    }

    @Test
    void afterABurstOneEventIsSentEveryFiveMinutesAndHeldOnesStillCount() {
        IntStream.range(0, 30).forEach(i -> recorder.normal(widget, "Synced", "same"));
        assertThat(events()).extracting(Event::getCount).containsExactly(25);
        clock.advance(ofSeconds(299));
        recorder.normal(widget, "Synced", "same");
        assertThat(events()).extracting(Event::getCount).containsExactly(25);
        clock.advance(ofSeconds(1));
        recorder.normal(widget, "Synced", "same");
        recorder.normal(widget, "Synced", "same");
        recorder.warning(widget, "Broken", "has its own allowance");
        assertThat(events()).extracting(Event::getCount).containsExactly(32, 1);
        assertThat(dropped("rate_limited")).isEqualTo(7);
    }

    @Test
    void onlyTheMostRecent4096SeriesAreRemembered() {
        EventCorrelator correlator = new EventCorrelator();
        IntStream.rangeClosed(0, 4096).forEach(i -> correlator.correlate(eventAbout("object" + i), 0));
        assertThat(correlator.correlate(eventAbout("object1"), 0).event.getCount())
                .isEqualTo(2);
        assertThat(correlator.correlate(eventAbout("object0"), 0).event.getCount())
                .isOne();
    }

    private static Event eventAbout(String name) {
        return new EventBuilder()
                .withNewInvolvedObject()
                .withName(name)
                .endInvolvedObject()
                .withType("Normal")
                .withReason("Seen")
                .withMessage("")
                .build();
    }

    @Test
    void recordingNeverBlocksAndAThousandEventsWait() {
        server.inject(Fault.hang().verbs("create").resource("events"));
        recorder.normal(widget("in-flight"), "Seen", "");
        until(() -> !clock.pendingWaits().isEmpty());
        IntStream.range(0, 999).forEach(i -> recorder.normal(widget("filler"), "Seen", ""));
        recorder.normal(widget, "Kept", "");
        recorder.normal(widget, "Dropped", "");
        server.clearFaults();
        until(() -> !about("web", kubernetes.namespace()).isEmpty());
        assertThat(events()).extracting(Event::getReason).containsExactly("Kept");
        assertThat(dropped("full")).isOne();
    }

    @Test
    void transportFailureGetsTwelveTriesTenSecondsApart() {
        // A request timeout that cannot be taken for a pause.
        var config = kubernetes.config();
        config.setRequestTimeout(3_600_000);
        try (var client = new KubernetesClientBuilder().withConfig(config).build();
                EventRecorder patient =
                        EventRecorder.create(ApiClient.create(client).withClock(clock), "tester", metrics)) {
            server.inject(Fault.disconnect().when(request -> request.body().contains("Lost")));
            patient.normal(widget, "Lost", "");
            patient.normal(widget, "Next", "");
            for (int tried = 1; tried < 12; tried++) {
                Duration pause = clock.awaitWait(wait -> wait.compareTo(ofSeconds(10)) <= 0);
                assertThat(writes()).isEqualTo(tried);
                assertThat(tried == 1 || pause.equals(ofSeconds(10))).isTrue();
                clock.advance(pause);
            }
            until(() -> !about("web", kubernetes.namespace()).isEmpty());
            assertThat(writes()).isEqualTo(13);
            assertThat(dropped("unreachable")).isOne();
        }
    }

    @Test
    void refusalIsNotRetried() {
        server.inject(Fault.status(403).verbs("create").resource("events").times(1));
        recorder.normal(widget, "Refused", "");
        assertThat(events()).isEmpty();
        assertThat(writes()).isEqualTo(2);
        assertThat(dropped("refused")).isOne();
    }

    @Test
    void closeWithNoTimeToFlushAbandonsAHangingRequest() {
        server.inject(Fault.hang().verbs("create").resource("events"));
        recorder.normal(widget, "Stuck", "");
        until(() -> !clock.pendingWaits().isEmpty());
        recorder.close(Duration.ZERO);
        until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("kindsmith-events")));
        assertThat(about("web", kubernetes.namespace())).isEmpty();
    }

    @Test
    void closeEndsTheThreadEvenDuringAPause() {
        server.inject(Fault.disconnect().verbs("create").resource("events"));
        recorder.normal(widget, "Lost", "");
        until(() -> writes() == 1);
        recorder.normal(widget, "Waiting", "");
        recorder.close();
        recorder.normal(widget, "Late", "");
        assertThat(dropped("closed")).isEqualTo(3);
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(t -> t.getName().equals("kindsmith-events"));
    }
}
