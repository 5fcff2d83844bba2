package io.kindsmith.runtime.client;

import com.fasterxml.jackson.annotation.JsonSetter;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kindsmith.runtime.internal.compact.Binder;
import io.kindsmith.runtime.internal.compact.SharingParser;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.deser.jdk.NumberDeserializers;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.node.ObjectNode;

/** Reads and writes JSON as the user's fabric8 client does, except that a value is never bent to fit its field. */
final class Codec {
    /** Loaded on first use: most programs have a client's own. */
    private static final class Standard {
        static final Codec CODEC = new Codec(new KubernetesSerialization());
    }

    private final ObjectMapper mapper;
    private final @Nullable Binder binder;
    private final ConcurrentMap<Class<?>, ObjectReader> readers = new ConcurrentHashMap<>();

    Codec(KubernetesSerialization serialization) {
        ObjectMapper users = mapperOf(serialization);
        mapper = users.rebuild()
                .addModule(SharingParser.module())
                .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                // A newer server may send fields that a hand-written class lacks.
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .addModule(exactIntegers())
                .mixInOverrides(new OwnClassMixIn())
                .build();
        binder = readsAsUsual(users) ? new Binder(mapper) : null;
    }

    /** The binder would pass over a user's modules, and these settings. */
    private static boolean readsAsUsual(ObjectMapper users) {
        DeserializationConfig config = users.deserializationConfig();
        return users.registeredModules().stream()
                        .allMatch(module -> module.getClass().getName().startsWith("io.fabric8."))
                && !config.isEnabled(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
                && JsonSetter.Value.empty().equals(config.getDefaultNullHandling())
                && Stream.of(List.class, Map.class, String.class)
                        .allMatch(type -> config.getConfigOverride(type).getNullHandling() == null);
    }

    /** Returns the codec for work that has no client, and so none of the user's Jackson modules. */
    static Codec standard() {
        return Standard.CODEC;
    }

    /** Puts back Jackson's readers of {@code int}, because fabric8's own takes a string too. */
    private static SimpleModule exactIntegers() {
        return new SimpleModule("kindsmith-exact-integers")
                .addDeserializer(Integer.class, new NumberDeserializers.IntegerDeserializer(Integer.class, null))
                .addDeserializer(int.class, new NumberDeserializers.IntegerDeserializer(int.class, 0));
    }

    /** fabric8 has no public way to its mapper, which holds the modules that the user's classes may need. */
    private static ObjectMapper mapperOf(KubernetesSerialization serialization) {
        try {
            Method getter = KubernetesSerialization.class.getDeclaredMethod("getMapper");
            getter.setAccessible(true);
            return (ObjectMapper) getter.invoke(serialization);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This version of fabric8 needs a newer kindsmith-runtime", e);
        }
    }

    String encode(Object value) {
        try {
            return mapper.writeValueAsString(value);
        } catch (JacksonException e) {
            throw new KubernetesClientException(
                    "Cannot write " + value.getClass().getName() + " as JSON: " + e.getMessage(), e);
        }
    }

    /** Encodes an object, with the apiVersion and kind that a hand-written class may have left unset. */
    String encode(HasMetadata object, ResourceType<?> type) {
        if (object.getApiVersion() != null && object.getKind() != null) {
            return encode(object);
        }
        ObjectNode tree = mapper.valueToTree(object);
        return encode(tree.put("apiVersion", type.apiVersion()).put("kind", type.kind()));
    }

    ObjectReader reader(Class<?> type) {
        return readers.computeIfAbsent(type, mapper::readerFor);
    }

    JsonParser parser(InputStream json) {
        return mapper.createParser(json);
    }

    JsonParser parser(byte[] json, int offset, int length) {
        return mapper.createParser(json, offset, length);
    }

    /** Reads the object that one of this codec's parsers has just opened. */
    <T> T read(JsonParser parser, Class<T> type) {
        return binder != null && binder.binds(type)
                ? Objects.requireNonNull(binder.read(parser, type))
                : reader(type).readValue(parser);
    }

    <T> T decode(byte[] json, Class<T> type) {
        try (JsonParser parser = parser(json, 0, json.length)) {
            return parser.nextToken() == JsonToken.START_OBJECT
                    ? read(parser, type)
                    : reader(type).readValue(json);
        } catch (JacksonException e) {
            throw misfit(tree(json, 0, json.length), type, e, null);
        }
    }

    <T> T convert(Object value, Class<T> type) {
        return decode(encode(value).getBytes(StandardCharsets.UTF_8), type);
    }

    Optional<Status> decodeStatus(byte[] json) {
        try {
            JsonNode tree = mapper.readTree(json);
            return tree.path("kind").asString("").equals("Status")
                    ? Optional.of(mapper.treeToValue(tree, Status.class))
                    : Optional.empty();
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    JsonNode tree(byte[] json, int offset, int length) {
        try {
            return mapper.readTree(json, offset, length);
        } catch (JacksonException e) {
            throw notJson(e);
        }
    }

    static KubernetesClientException notJson(JacksonException cause) {
        return new KubernetesClientException("The server's answer is not JSON: " + cause.getOriginalMessage(), cause);
    }

    /** Moves {@code parser} to the end of the value that a failed read left it inside, which began at {@code depth}. */
    static void skipRest(JsonParser parser, int depth) {
        while (parser.streamReadContext().getNestingDepth() >= depth) {
            if (parser.nextToken() == null) {
                return;
            }
        }
    }

    /** Says which object, and which field of it, made {@code cause}. */
    DecodeException misfit(
            JsonNode object, Class<?> type, JacksonException cause, WatchEvent.@Nullable Type eventType) {
        StringBuilder field = new StringBuilder();
        for (JacksonException.Reference step : cause.getPath()) {
            String name = step.getPropertyName();
            field.append(name == null ? "[" + step.getIndex() + "]" : (field.isEmpty() ? "" : ".") + name);
        }
        return misfit(object, type, field.toString(), cause.getOriginalMessage(), eventType, cause);
    }

    DecodeException misfit(
            JsonNode object,
            Class<?> type,
            String field,
            String reason,
            WatchEvent.@Nullable Type eventType,
            @Nullable Throwable cause) {
        ObjectMeta metadata = readableMetadata(object);
        String message =
                DecodeException.keyOf(metadata).map(ObjectKey::toString).orElse("An object") + " does not fit "
                        + type.getName() + (field.isEmpty() ? "" : " at " + field) + ": " + reason;
        return new DecodeException(message, metadata, field, eventType, cause);
    }

    private ObjectMeta readableMetadata(JsonNode object) {
        ObjectMeta metadata = new ObjectMeta();
        for (Map.Entry<String, JsonNode> field : object.path("metadata").properties()) {
            try {
                if (!field.getKey().equals("managedFields")) {
                    mapper.readerForUpdating(metadata)
                            .readValue(mapper.createObjectNode().set(field.getKey(), field.getValue()));
                }
            } catch (JacksonException e) {
                // The other fields still name the object.
            }
        }
        return metadata;
    }
}
