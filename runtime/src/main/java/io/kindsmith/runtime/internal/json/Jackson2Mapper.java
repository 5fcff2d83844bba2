package io.kindsmith.runtime.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.deser.std.NumberDeserializers;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.BasicSerializerFactory;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.SerializerFactory;
import io.fabric8.kubernetes.api.model.FieldsV1;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The mapper for fabric8 7. */
final class Jackson2Mapper implements Mapper {
    private final ObjectMapper mapper;
    private final Map<Class<?>, ObjectReader> readers = new ConcurrentHashMap<>();

    /** See {@link Mappers}. */
    Jackson2Mapper(Object fabric8Mapper, int levels, boolean strict) {
        ObjectMapper original = (ObjectMapper) fabric8Mapper;
        mapper = new Copy(original, factory(original, levels));
        DeserializationConfig reading = mapper.getDeserializationConfig();
        mapper.setConfig(reading.with(new Jackson2OwnClasses(reading.getAnnotationIntrospector())));
        SerializerFactory writers = runningLast(mapper.getSerializerFactory(), new Jackson2ForeignNodes());
        mapper.setSerializerFactory(runningLast(writers, new Jackson2RenamableWriter.Installer()));
        if (strict) {
            makeStrict(mapper);
        }
    }

    private static JsonFactory factory(ObjectMapper original, int levels) {
        JsonFactory factory = original.getFactory();
        StreamReadConstraints limits = factory.streamReadConstraints();
        int depth = Math.max(levels, limits.getMaxNestingDepth());
        boolean json = JsonFactory.FORMAT_NAME_JSON.equals(factory.getFormatName());
        return (json ? new JsonFactoryBuilder(factory) : new JsonFactoryBuilder())
                .streamReadConstraints(limits.rebuild()
                        .maxNestingDepth(depth)
                        .maxNameLength(Integer.MAX_VALUE)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .streamWriteConstraints(
                        StreamWriteConstraints.builder().maxNestingDepth(depth).build())
                // Without this Jackson parses characters, and sharing needs a parser of bytes.
                .enable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .build();
    }

    /** Adding a modifier moves it to the front, so the others are added again. */
    private static SerializerFactory runningLast(SerializerFactory factory, BeanSerializerModifier last) {
        Deque<BeanSerializerModifier> modifiers = new ArrayDeque<>();
        if (factory instanceof BasicSerializerFactory basic) {
            basic.getFactoryConfig().serializerModifiers().forEach(modifiers::addFirst);
        }
        SerializerFactory changed = factory.withSerializerModifier(last);
        for (BeanSerializerModifier modifier : modifiers) {
            changed = changed.withSerializerModifier(modifier);
        }
        return changed;
    }

    private static void makeStrict(ObjectMapper mapper) {
        mapper.setConfig(mapper.getDeserializationConfig().without(MapperFeature.ALLOW_COERCION_OF_SCALARS))
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                // A newer server may send fields that a hand-written class lacks.
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .registerModule(new SimpleModule("kindsmith")
                        .addSerializer(FieldsV1.class, new Jackson2FieldsWriter())
                        .addDeserializer(FieldsV1.class, new Jackson2SharingParser.FieldsReader())
                        // These put back Jackson's readers, because fabric8's takes a string too.
                        .addDeserializer(
                                Integer.class, new NumberDeserializers.IntegerDeserializer(Integer.class, null))
                        .addDeserializer(int.class, new NumberDeserializers.IntegerDeserializer(int.class, 0)));
    }

    @Override
    public String write(Object value, Map<String, String> fields) {
        try {
            if (fields.isEmpty()) {
                return mapper.writeValueAsString(value);
            }
            ObjectNode tree = mapper.valueToTree(value);
            fields.forEach(tree::put);
            return mapper.writeValueAsString(tree);
        } catch (IOException | RuntimeException e) {
            throw failure(e, null);
        }
    }

    @Override
    public <T> @Nullable T read(String json, Class<T> type) {
        try (JsonParser parser = mapper.createParser(json)) {
            return read(parser, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public <T> @Nullable T read(JsonText text, Class<T> type, @Nullable Sharing sharing) {
        try (JsonParser parser = sharing == null
                ? mapper.createParser(text.bytes, text.start, text.limit - text.start)
                : new Jackson2SharingParser(mapper, new FieldSetInput(text), sharing)) {
            return read(parser, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private <T> @Nullable T read(JsonParser parser, Class<T> type) {
        try {
            T value = readers.computeIfAbsent(type, mapper::readerFor).readValue(parser);
            if (parser instanceof Jackson2SharingParser sharing && sharing.deepest() > DEEPEST_CLASS) {
                Jackson2ClassDepth.check(mapper, value);
            }
            return value;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw failure(e, parser.getParsingContext());
        }
    }

    private static JsonException failure(Throwable thrown, @Nullable JsonStreamContext place) {
        Deque<String> parsed = new ArrayDeque<>();
        for (JsonStreamContext level = place; level != null; level = level.getParent()) {
            if (level.hasPathSegment()) {
                parsed.addFirst(JsonFailures.step(level.getCurrentName(), level.getCurrentIndex()));
            }
        }
        // valueToTree wraps its failure.
        Throwable failure =
                thrown instanceof IllegalArgumentException && thrown.getCause() instanceof JsonProcessingException cause
                        ? cause
                        : thrown;
        List<JsonMappingException.Reference> path = failure instanceof JsonMappingException e ? e.getPath() : List.of();
        String message = failure instanceof JsonProcessingException e ? e.getOriginalMessage() : failure.toString();
        String foreign = Jackson2ForeignNodes.explain(failure);
        return JsonFailures.of(
                failure,
                foreign != null ? foreign : message,
                path.stream()
                        .map(step -> JsonFailures.step(step.getFieldName(), step.getIndex()))
                        .toList(),
                parsed,
                failure instanceof JsonParseException || failure.getCause() instanceof JsonParseException);
    }

    /** Jackson's own {@code copyWith} refuses the subclasses of a mapper. */
    @SuppressWarnings("serial") // These mappers are never serialized.
    private static final class Copy extends ObjectMapper {
        Copy(ObjectMapper original, JsonFactory factory) {
            super(original, factory);
        }
    }
}
