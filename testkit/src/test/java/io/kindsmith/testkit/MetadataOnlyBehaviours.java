package io.kindsmith.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

abstract class MetadataOnlyBehaviours extends Behaviours {
    private static final String OBJECT = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1";
    private static final String LIST = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1";

    MetadataOnlyBehaviours(KubernetesExtension kubernetes) {
        super(kubernetes);
    }

    private static JsonNode partial(JsonNode whole) {
        return Wire.json("{kind: 'PartialObjectMetadata', apiVersion: 'meta.k8s.io/v1', metadata: "
                + whole.get("metadata") + "}");
    }

    private static void assertPartial(JsonNode object) {
        assertAt(object, "", partial(object).toString());
    }

    @Test
    void aGetHasAllTheMetadataAndNothingElse() {
        JsonNode widget = createWith("name: 'a', labels: {x: 'y'}, annotations: {note: 'z'}");
        JsonNode map =
                wire.post(configMaps, "{metadata: {name: 'a'}, data: {k: 'v'}}").ok();
        wire.accept(OBJECT);
        assertAt(wire.get(a).ok(), "", partial(widget).toString());
        assertAt(wire.get(a + "/status").ok(), "", partial(widget).toString());
        assertAt(wire.get(configMaps + "/a").ok(), "", partial(map).toString());
        wire.get(widgets + "/missing").failure(404, "NotFound");
    }

    @Test
    void aListIsSelectedAndPagedAsAWholeOneIs() {
        JsonNode first = createWith("name: 'a', labels: {x: 'y'}");
        createWith("name: 'b'");
        createWith("name: 'c', labels: {x: 'y'}");
        wire.accept(LIST);

        JsonNode page = wire.get(widgets + "?limit=1").ok();
        assertAt(page, "/kind", "'PartialObjectMetadataList'");
        assertAt(page, "/apiVersion", "'meta.k8s.io/v1'");
        assertAt(page, "/items", "[" + partial(first) + "]");
        assertAt(page, "/metadata/remainingItemCount", "2");
        JsonNode rest = wire.get(widgets + "?continue=" + Wire.text(page, "/metadata/continue"))
                .ok();
        assertThat(names(rest)).containsExactly("b", "c");
        assertAt(rest, "/metadata", "{resourceVersion: '" + version(page) + "'}");
        assertThat(names(wire.get(widgets + "?labelSelector=x").ok())).containsExactly("a", "c");
    }

    @Test
    void anEmptyListHasNullForItsItems() {
        wire.accept(LIST);
        assertAt(wire.get(widgets).ok(), "/items", "null");
        assertAt(wire.get(configMaps + "?labelSelector=none").ok(), "/items", "null");
    }

    @Test
    void aWatchSendsMetadataForEveryKindOfEvent() {
        String from = version(wire.get(configMaps).ok());
        wire.accept(OBJECT);
        Wire.Events events = wire.watch(configMaps + "?fieldSelector=metadata.name%3Da&resourceVersion=" + from);
        wire.post(configMaps, "{metadata: {name: 'a'}, data: {k: '1'}}").ok();
        wire.merge(configMaps + "/a", "{data: {k: '2'}}").ok();
        wire.delete(configMaps + "/a").ok();
        for (String type : List.of("ADDED", "MODIFIED", "DELETED")) {
            JsonNode event = events.next();
            assertAt(event, "/type", "'" + type + "'");
            assertAt(event, "/object/metadata/name", "'a'");
            assertPartial(event.get("object"));
        }
        assertAt(wire.watch(widgets + "?resourceVersion=1").next(), "/object/kind", "'Status'");
    }

    @Test
    void writesAnswerWithMetadata() {
        wire.accept(OBJECT);
        assertPartial(create("a", "replicas: 1"));
        assertPartial(
                wire.merge(a, "{metadata: {finalizers: ['example.com/hold']}}").ok());
        assertPartial(wire.apply(a + "?fieldManager=m&force=true", widget("a", "replicas: 2"))
                .ok());
        assertPartial(wire.delete(a).ok());
        create("b", "");
        assertAt(wire.delete(widgets + "/b").ok(), "/kind", "'Status'");
        wire.accept(LIST);
        assertPartial(wire.delete(widgets).ok().at("/items/0"));
    }

    @Test
    void theFormMustFitTheAnswer() {
        wire.post(configMaps, "{metadata: {name: 'a'}}").ok();
        wire.accept(OBJECT + ",application/json");
        assertThat(wire.get(widgets).failure(406, "NotAcceptable"))
                .startsWith("you requested PartialObjectMetadata, but the requested object is a list");
        wire.accept(LIST);
        assertThat(wire.get(configMaps + "/a").failure(406, "NotAcceptable"))
                .startsWith("you requested PartialObjectMetadataList, but the requested object is not a list");
    }

    @Test
    void theClientsFirstChoiceThatCanBeServedWins() {
        create("a", "");
        wire.accept("application/json," + OBJECT);
        assertAt(wire.get(a).ok(), "/kind", "'Widget'");
        wire.accept("application/json;q=0.5, " + OBJECT);
        assertPartial(wire.get(a).ok());
        wire.accept("application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v9,application/json");
        assertAt(wire.get(a).ok(), "/kind", "'Widget'");
    }
}
