package io.kindsmith.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.kindsmith.runtime.internal.compact.SharingParser;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/** Turns one line of a watch into an event. */
final class EventDecoder<T extends HasMetadata> {
    private final Codec codec;
    private final ResourceType<T> type;
    private final byte[] kindField;

    EventDecoder(Codec codec, ResourceType<T> type) {
        this.codec = codec;
        this.type = type;
        this.kindField = ("\"kind\":\"" + type.kind() + "\"").getBytes(UTF_8);
    }

    WatchEvent<T> decode(byte[] line, int offset, int length) {
        WatchEvent<T> event = namesKind(line, offset, length) ? decodeUsual(line, offset, length) : null;
        return event != null ? event : decodeAny(codec.tree(line, offset, length));
    }

    /** A CustomResource reports its class's kind whatever it was read from, so only the bytes can tell. */
    private boolean namesKind(byte[] line, int offset, int length) {
        for (int at = offset; at + kindField.length <= offset + length; at++) {
            if (line[at + 1] == 'k' && Arrays.equals(line, at, at + kindField.length, kindField, 0, kindField.length)) {
                return true;
            }
        }
        return false;
    }

    /** Reads a well-formed change in one pass, with no tree between. Returns null for anything else. */
    private @Nullable WatchEvent<T> decodeUsual(byte[] line, int offset, int length) {
        try (JsonParser parser = SharingParser.of(codec.parser(line, offset, length), line, offset, length)) {
            if (parser.nextToken() != JsonToken.START_OBJECT || !"type".equals(parser.nextName())) {
                return null;
            }
            WatchEvent.Type change = change(parser.nextStringValue());
            if (change == null || !"object".equals(parser.nextName()) || parser.nextToken() != JsonToken.START_OBJECT) {
                return null;
            }
            T object = codec.read(parser, type.javaType());
            ObjectMeta metadata = object.getMetadata();
            boolean whole = metadata != null && metadata.getName() != null && metadata.getResourceVersion() != null;
            return whole && type.kind().equals(object.getKind())
                    ? new WatchEvent<>(change, object, object.getMetadata().getResourceVersion())
                    : null;
        } catch (JacksonException e) {
            return null;
        }
    }

    private WatchEvent<T> decodeAny(JsonNode event) {
        String name = event.path("type").asString("");
        JsonNode object = event.path("object");
        String resourceVersion = object.path("metadata").path("resourceVersion").asString("");
        if (name.equals("ERROR") && object.isObject()) {
            throw ApiException.of(codec.reader(Status.class).readValue(object));
        }
        if (name.equals("BOOKMARK")) {
            return new WatchEvent<>(WatchEvent.Type.BOOKMARK, null, resourceVersion);
        }
        WatchEvent.Type change = change(name);
        if (change == null) {
            throw new KubernetesClientException("The watch sent an event of unknown type \"" + name + "\"");
        }
        String kind = object.path("kind").asString(type.kind());
        if (!kind.equals(type.kind())) {
            throw codec.misfit(object, type.javaType(), "kind", "it is a " + kind, change, null);
        }
        if (object.path("metadata").path("name").asString("").isEmpty()) {
            throw codec.misfit(object, type.javaType(), "metadata.name", "it has no name", change, null);
        }
        try {
            return new WatchEvent<>(change, codec.reader(type.javaType()).readValue(object), resourceVersion);
        } catch (JacksonException e) {
            throw codec.misfit(object, type.javaType(), e, change);
        }
    }

    private static WatchEvent.@Nullable Type change(@Nullable String name) {
        return switch (Objects.requireNonNullElse(name, "")) {
            case "ADDED" -> WatchEvent.Type.ADDED;
            case "MODIFIED" -> WatchEvent.Type.MODIFIED;
            case "DELETED" -> WatchEvent.Type.DELETED;
            default -> null;
        };
    }
}
