package io.kindsmith.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PartialObjectMetadata;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kindsmith.runtime.internal.compact.SharedValues;
import io.kindsmith.runtime.internal.json.JsonCodec;
import io.kindsmith.runtime.internal.json.JsonException;
import io.kindsmith.runtime.internal.json.JsonText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns Kubernetes objects into JSON and back, and names the object and the field when one does not fit its class. */
final class Codec {
    private final JsonCodec json;

    Codec(KubernetesSerialization serialization) {
        this(new JsonCodec(serialization));
    }

    private Codec(JsonCodec json) {
        this.json = json;
    }

    /** Returns the codec for work that has no client, and so none of the user's Jackson modules. */
    static Codec standard() {
        return new Codec(JsonCodec.standard());
    }

    KubernetesSerialization serialization() {
        return json.serialization();
    }

    String encode(Object value) {
        return write(value, Map.of());
    }

    /** Encodes an object, with the apiVersion and kind that a hand-written class may have left unset. */
    String encode(HasMetadata object, ResourceType<?> type) {
        boolean named = object.getApiVersion() != null && object.getKind() != null;
        return write(object, named ? Map.of() : Map.of("apiVersion", type.apiVersion(), "kind", type.kind()));
    }

    private String write(Object value, Map<String, String> fields) {
        try {
            return json.write(value, fields);
        } catch (JsonException e) {
            throw new KubernetesClientException(
                    "Cannot write " + value.getClass().getName() + " as JSON" + where(e.field(), e.getMessage()),
                    e.getCause());
        }
    }

    <T> T decode(byte[] bytes, Class<T> type) {
        return decode(JsonText.of(bytes), type, null);
    }

    /** Throws a {@link DecodeException} if only this object is at fault, so that the next one can still be read. */
    <T> T decode(JsonText object, Class<T> type, WatchEvent.@Nullable Type eventType) {
        try {
            return json.read(object, type, SharedValues.INSTANCE);
        } catch (JsonException e) {
            throw unreadable(object, type, e.field(), eventType, e);
        }
    }

    /** Decodes one of a kind's objects. For a metadata-only kind, the other fields are never parsed. */
    <T extends HasMetadata> T decodeObject(JsonText object, ResourceType<T> type, WatchEvent.@Nullable Type eventType) {
        if (!type.isMetadataOnly()) {
            return decode(object, type.javaType(), eventType);
        }
        try {
            ObjectMeta metadata = json.read(object.field("metadata"), ObjectMeta.class, MetadataOnly.SHARING);
            return type.javaType().cast(MetadataOnly.of(type, metadata));
        } catch (JsonException e) {
            String field = e.field().isEmpty() ? "metadata" : "metadata." + e.field();
            throw unreadable(object, type.javaType(), field, eventType, e);
        }
    }

    private KubernetesClientException unreadable(
            JsonText object, Class<?> type, String field, WatchEvent.@Nullable Type eventType, JsonException failure) {
        DecodeException misfit = misfit(object, type, field, failure.getMessage(), eventType, failure.getCause());
        // A server stores raw JSON that Jackson calls malformed, such as a name with half a surrogate pair.
        return failure.malformed() && misfit.key().isEmpty() ? notJson(failure) : misfit;
    }

    <T> T convert(Object value, Class<T> type) {
        return decode(encode(value).getBytes(UTF_8), type);
    }

    Optional<Status> decodeStatus(byte[] bytes) {
        try {
            JsonText text = JsonText.of(bytes);
            return text.field("kind").string().equals("Status")
                    ? Optional.of(json.read(text, Status.class))
                    : Optional.empty();
        } catch (JsonException e) {
            return Optional.empty();
        }
    }

    static KubernetesClientException notJson(JsonException failure) {
        return new KubernetesClientException(
                "The server's answer is not JSON of the expected form: " + failure.getMessage(), failure);
    }

    DecodeException misfit(
            JsonText object,
            Class<?> type,
            String field,
            @Nullable String reason,
            WatchEvent.@Nullable Type eventType,
            @Nullable Throwable cause) {
        ObjectMeta metadata;
        try {
            JsonText text = object.fields().get("metadata");
            metadata = text != null && text.isObject() ? readableMetadata(text) : new ObjectMeta();
        } catch (JsonException e) {
            throw notJson(e);
        }
        if (type.equals(PartialObjectMetadata.class)) {
            MetadataOnly.dropLastApplied(metadata);
        }
        String name = DecodeException.keyOf(metadata).map(ObjectKey::toString).orElse("An object");
        String message = name + " does not fit " + type.getName() + where(field, reason);
        return new DecodeException(message, metadata, field, eventType, cause);
    }

    /** The user's mapper may be why the object does not fit, so this does without it. */
    private static ObjectMeta readableMetadata(JsonText metadata) {
        JsonCodec plain = JsonCodec.standard();
        Map<String, JsonText> fields = metadata.fields();
        fields.remove("managedFields");
        Map<String, Object> readable = new LinkedHashMap<>();
        fields.forEach((name, text) -> {
            try {
                Object value = plain.read(text, Object.class);
                plain.convert(Map.of(name, value), ObjectMeta.class);
                readable.put(name, value);
            } catch (JsonException e) {
                // The other fields still name the object.
            }
        });
        return plain.convert(readable, ObjectMeta.class);
    }

    private static String where(String field, @Nullable String reason) {
        return (field.isEmpty() ? "" : " at " + field) + ": " + reason;
    }
}
