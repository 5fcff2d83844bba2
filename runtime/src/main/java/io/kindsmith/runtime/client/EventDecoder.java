package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.kindsmith.runtime.internal.json.JsonException;
import io.kindsmith.runtime.internal.json.JsonText;
import java.util.Objects;

/** Turns one line of a watch into an event. */
record EventDecoder<T extends HasMetadata>(Codec codec, ResourceType<T> type) {

    WatchEvent<T> decode(byte[] line, int offset, int length) {
        try {
            return decode(new JsonText(line, offset, offset + length));
        } catch (JsonException e) {
            throw Codec.notJson(e);
        }
    }

    private WatchEvent<T> decode(JsonText event) {
        String name = event.field("type").string();
        JsonText object = event.field("object");
        if (!object.isObject()) {
            // This throws if the line is not even JSON.
            event.fields();
            throw new KubernetesClientException("The watch sent an event with no object");
        }
        return switch (name) {
            case "ADDED" -> change(WatchEvent.Type.ADDED, object);
            case "MODIFIED" -> change(WatchEvent.Type.MODIFIED, object);
            case "DELETED" -> change(WatchEvent.Type.DELETED, object);
            case "BOOKMARK" -> bookmark(object);
            case "ERROR" -> throw refusal(object);
            default -> throw new KubernetesClientException("The watch sent an event of unknown type \"" + name + "\"");
        };
    }

    private WatchEvent<T> change(WatchEvent.Type change, JsonText text) {
        // A CustomResource reports its class's kind whatever it was read from, so only the text can tell.
        String kind = text.field("kind").string();
        boolean expected = kind.equals(type.kind()) || (type.isMetadataOnly() && kind.equals(MetadataOnly.KIND));
        if (!kind.isEmpty() && !expected) {
            throw codec.misfit(text, type.javaType(), "kind", "it is a " + kind, change, null);
        }
        T object = codec.decodeObject(text, type, change);
        ObjectMeta metadata = object.getMetadata();
        if (metadata == null || metadata.getName() == null || metadata.getName().isEmpty()) {
            throw codec.misfit(text, type.javaType(), "metadata.name", "it has no name", change, null);
        }
        return new WatchEvent<>(change, object, Objects.requireNonNullElse(metadata.getResourceVersion(), ""));
    }

    private WatchEvent<T> bookmark(JsonText object) {
        String version = object.field("metadata").field("resourceVersion").string();
        return new WatchEvent<>(WatchEvent.Type.BOOKMARK, null, version);
    }

    /** Never a {@link DecodeException}, after which the watch would go on. */
    private KubernetesClientException refusal(JsonText status) {
        try {
            return ApiException.of(codec.decode(status, Status.class, null));
        } catch (DecodeException e) {
            return new KubernetesClientException("The watch sent an error that is not a Status", e);
        }
    }
}
