package io.kindsmith.testkit;

import static io.kindsmith.testkit.Wire.text;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

abstract class WatchBehaviours extends Behaviours {
    WatchBehaviours(KubernetesExtension kubernetes) {
        super(kubernetes);
    }

    private Wire.Events watchFromNow(String parameters) {
        return wire.watch(
                widgets + "?resourceVersion=" + version(wire.get(widgets).ok()) + parameters);
    }

    @Test
    void aWatchSeesAnObjectsWholeLife() {
        Wire.Events events = watchFromNow("");
        create("a", "");
        wire.merge(a, "{spec: {color: 'red'}}").ok();
        wire.delete(a).ok();
        assertThat(events.take(3)).containsExactly("ADDED a", "MODIFIED a", "DELETED a");
    }

    @Test
    void aWatchReplaysWhatCameAfterItsResourceVersion() {
        watchFromNow("");
        String from = version(create("a", ""));
        create("b", "");
        wire.delete(a).ok();
        assertThat(wire.watch(widgets + "?resourceVersion=" + from).take(2)).containsExactly("ADDED b", "DELETED a");
    }

    @Test
    void aWatchWithNoResourceVersionBeginsWithTheCurrentState() {
        create("a", "");
        ObjectNode current = wire.merge(a, "{spec: {color: 'red'}}").ok();
        JsonNode event = wire.watch(widgets).next();
        assertAt(event, "/type", "'ADDED'");
        assertThat((Object) event.get("object")).isEqualTo(current);
    }

    @Test
    void aDeletedEventHasTheLastStateAndANewResourceVersion() {
        ObjectNode created = create("a", "color: 'red'");
        Wire.Events events = watchFromNow("");
        wire.delete(a).ok();
        JsonNode last = events.next().get("object");
        assertAt(last, "/spec/color", "'red'");
        assertAbsent(last, "/metadata/deletionTimestamp");
        assertThat(Long.parseLong(version(last))).isGreaterThan(Long.parseLong(version(created)));
    }

    @Test
    void noOpsDryRunsAndFailuresMakeNoEvent() {
        ObjectNode created = create("a", "");
        Wire.Events events = watchFromNow("");
        wire.put(a, created).ok();
        wire.merge(a + "?dryRun=All", "{spec: {color: 'red'}}").ok();
        wire.merge(a, "{spec: {color: 'pink'}}").failure(422, "Invalid");
        create("b", "");
        assertThat(events.take(1)).containsExactly("ADDED b");
    }

    @Test
    void enteringAndLeavingASelectorLookLikeAddAndDelete() {
        create("a", "");
        Wire.Events events = watchFromNow("&labelSelector=on");
        create("b", "");
        wire.merge(a, "{metadata: {labels: {on: 'yes'}}}").ok();
        wire.merge(a, "{metadata: {labels: null}}").ok();
        assertThat(events.take(1)).containsExactly("ADDED a");
        JsonNode left = events.next();
        assertAt(left, "/type", "'DELETED'");
        assertAt(left, "/object/metadata/labels", "{on: 'yes'}");
    }

    @Test
    void aWatchSeesOnlyItsNamespace() {
        Wire.Events events = wire.watch(configMaps);
        wire.post("/api/v1/namespaces/default/configmaps", "{metadata: {generateName: 'elsewhere-'}}")
                .ok();
        wire.post(configMaps, "{metadata: {name: 'a'}}").ok();
        assertThat(events.take(1)).containsExactly("ADDED a");
    }

    @Test
    void aFinalizerMakesADeleteTwoEvents() {
        createWith("name: 'a', finalizers: ['example.com/hold']");
        Wire.Events events = watchFromNow("");
        wire.delete(a).ok();
        wire.merge(a, "{metadata: {finalizers: null}}").ok();
        assertThat(events.take(2)).containsExactly("MODIFIED a", "DELETED a");
    }

    @Test
    void aWatchEndsProperlyAtItsTimeout() {
        assertThat(watchFromNow("&timeoutSeconds=1").line()).isEqualTo(Wire.Events.ENDED);
    }

    @Test
    void aBookmarkBeforeTheTimeoutMovesPastEventsThatWereFilteredOut() {
        String from = version(create("a", ""));
        String created = version(create("b", ""));
        // On a busy machine, the real server can miss the moment for it.
        eventually(() -> {
            String line = wire.watch(widgets
                            + "?allowWatchBookmarks=true&timeoutSeconds=4&labelSelector=none&resourceVersion=" + from)
                    .line();
            assertThat(line).contains("\"BOOKMARK\"");
            assertThat(Long.parseLong(text(Wire.json(line), "/object/metadata/resourceVersion")))
                    .isGreaterThanOrEqualTo(Long.parseLong(created));
        });
    }

    @Test
    void aWatchFromForgottenHistoryGetsA410Event() {
        create("a", "");
        Wire.Events events = wire.watch(widgets + "?resourceVersion=1");
        JsonNode event = events.next();
        assertAt(event, "/type", "'ERROR'");
        assertAt(event, "/object/code", "410");
        assertAt(event, "/object/reason", "'Expired'");
        assertThat(text(event, "/object/message")).startsWith("too old resource version: 1 (");
        assertThat(events.line()).isEqualTo(Wire.Events.ENDED);
    }
}
