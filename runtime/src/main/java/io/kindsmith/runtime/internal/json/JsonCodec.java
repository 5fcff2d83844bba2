package io.kindsmith.runtime.internal.json;

import io.fabric8.kubernetes.api.model.FieldsV1;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.deser.jdk.NumberDeserializers;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads and writes objects as the user's fabric8 client does, except that a value is never bent to fit its field. A
 * failure is a {@link JsonException}, or an error of the JVM's. Thread-safe.
 */
public final class JsonCodec {
    /**
     * The most levels that an object may have. A server stores ten times as many, but copying, comparing and writing
     * are recursive, in Jackson's, fabric8's and users' code too, and this many fit a thread's default stack.
     * {@link ClassDepth} has a lower limit for classes.
     */
    private static final int DEEPEST = 1000;

    /** Loaded on first use: most programs have a client's own. */
    private static final class Standard {
        static final JsonCodec CODEC = new JsonCodec(Mappers.defaultSerialization());
    }

    private final KubernetesSerialization serialization;
    private final ObjectMapper mapper;
    private final Map<Class<?>, ObjectReader> readers = new ConcurrentHashMap<>();

    /** Uses the modules and settings of {@code serialization}. */
    public JsonCodec(KubernetesSerialization serialization) {
        this.serialization = serialization;
        this.mapper = Mappers.rebuild(serialization, DEEPEST)
                .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                // A newer server may send fields that a hand-written class lacks.
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .addModule(new SimpleModule("kindsmith")
                        .setDeserializerModifier(new LazyDeserializer.Installer())
                        .addDeserializer(FieldsV1.class, new SharingParser.FieldsReader())
                        // These put back Jackson's readers, because fabric8's takes a string too.
                        .addDeserializer(
                                Integer.class, new NumberDeserializers.IntegerDeserializer(Integer.class, null))
                        .addDeserializer(int.class, new NumberDeserializers.IntegerDeserializer(int.class, 0)))
                .addModule(new SimpleModule("kindsmith-fields").setDeserializerModifier(new FieldProperty.Installer()))
                .mixInOverrides(new OwnClassMixIn())
                .build();
    }

    /** Returns the codec for work that has no client, and so none of the user's Jackson modules. */
    public static JsonCodec standard() {
        return Standard.CODEC;
    }

    /** Returns what this codec was made from. */
    public KubernetesSerialization serialization() {
        return serialization;
    }

    /** Returns the JSON of {@code value}, with these top-level fields set too. */
    public String write(Object value, Map<String, String> fields) {
        try {
            if (fields.isEmpty()) {
                return mapper.writeValueAsString(value);
            }
            ObjectNode tree = mapper.valueToTree(value);
            fields.forEach(tree::put);
            return mapper.writeValueAsString(tree);
        } catch (JacksonException e) {
            throw JsonFailures.of(e, null);
        }
    }

    /** Reads a value, which must not be null. */
    public <T> T read(JsonText text, Class<T> type) {
        return read(mapper.createParser(text.bytes, text.start, text.limit - text.start), type);
    }

    /** As {@link #read(JsonText, Class)}, with strings and {@code fieldsV1} from {@code sharing}. */
    public <T> T read(JsonText text, Class<T> type, Sharing sharing) {
        return read(SharingParser.of(mapper, text, sharing), type);
    }

    private <T> T read(JsonParser parser, Class<T> type) {
        T value;
        try {
            value = readers.computeIfAbsent(type, mapper::readerFor).readValue(parser);
            if (parser instanceof SharingParser sharing && sharing.deepest() > ClassDepth.DEEPEST) {
                ClassDepth.check(mapper, value);
            }
        } catch (RuntimeException | StackOverflowError e) {
            throw JsonFailures.of(e, parser.streamReadContext());
        } finally {
            parser.close();
        }
        if (value == null) {
            throw new JsonException("it is null", "", false, null);
        }
        return value;
    }
}
