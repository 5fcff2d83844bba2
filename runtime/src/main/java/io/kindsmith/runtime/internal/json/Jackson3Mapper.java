package io.kindsmith.runtime.internal.json;

import io.fabric8.kubernetes.api.model.FieldsV1;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.cfg.MapperBuilder;
import tools.jackson.databind.cfg.MapperBuilderState;
import tools.jackson.databind.deser.jdk.NumberDeserializers;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.node.ObjectNode;

/** The mapper for fabric8 8. */
final class Jackson3Mapper implements Mapper {
    private final ObjectMapper mapper;
    private final Map<Class<?>, ObjectReader> readers = new ConcurrentHashMap<>();

    /** See {@link Mappers}. */
    Jackson3Mapper(Object fabric8Mapper, int levels, boolean strict) {
        ObjectMapper original = (ObjectMapper) fabric8Mapper;
        Builder builder = new Builder(original, factory(original, levels));
        builder.annotationIntrospector(new Jackson3OwnClasses(builder.annotationIntrospector()));
        // The modifiers of the first module run last.
        List<JacksonModule> modules = new ArrayList<>();
        builder.withModules(modules::add)
                .removeAllModules()
                .addModule(new SimpleModule("kindsmith-writers")
                        .setSerializerModifier(new Jackson3RenamableWriter.Installer()))
                .addModule(new SimpleModule("kindsmith-nodes").setSerializerModifier(new Jackson3ForeignNodes()))
                .addModules(modules);
        mapper = (strict ? strict(builder) : builder).build();
    }

    private static JsonFactory factory(ObjectMapper original, int levels) {
        JsonFactory factory = original.tokenStreamFactory() instanceof JsonFactory json ? json : new JsonFactory();
        StreamReadConstraints limits = factory.streamReadConstraints();
        int depth = Math.max(levels, limits.getMaxNestingDepth());
        return factory.rebuild()
                .streamReadConstraints(limits.rebuild()
                        .maxNestingDepth(depth)
                        .maxNameLength(Integer.MAX_VALUE)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .streamWriteConstraints(
                        StreamWriteConstraints.builder().maxNestingDepth(depth).build())
                // Without this Jackson parses characters, and sharing needs a parser of bytes.
                .enable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                .disable(TokenStreamFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
                .build();
    }

    private static Builder strict(Builder builder) {
        return builder.disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                // A newer server may send fields that a hand-written class lacks.
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .addModule(new SimpleModule("kindsmith")
                        .setDeserializerModifier(new Jackson3LazyDeserializer.Installer())
                        .addSerializer(FieldsV1.class, new Jackson3FieldsWriter())
                        .addDeserializer(FieldsV1.class, new Jackson3SharingParser.FieldsReader())
                        // These put back Jackson's readers, because fabric8's takes a string too.
                        .addDeserializer(
                                Integer.class, new NumberDeserializers.IntegerDeserializer(Integer.class, null))
                        .addDeserializer(int.class, new NumberDeserializers.IntegerDeserializer(int.class, 0)))
                .addModule(new SimpleModule("kindsmith-fields")
                        .setDeserializerModifier(new Jackson3FieldProperty.Installer()));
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
        } catch (RuntimeException e) {
            throw failure(e, null);
        }
    }

    @Override
    public <T> @Nullable T read(String json, Class<T> type) {
        return read(mapper.createParser(json), type);
    }

    @Override
    public <T> @Nullable T read(JsonText text, Class<T> type, @Nullable Sharing sharing) {
        return read(
                sharing == null
                        ? mapper.createParser(text.bytes, text.start, text.limit - text.start)
                        : new Jackson3SharingParser(mapper, new FieldSetInput(text), sharing),
                type);
    }

    private <T> @Nullable T read(JsonParser parser, Class<T> type) {
        try {
            T value = readers.computeIfAbsent(type, mapper::readerFor).readValue(parser);
            if (parser instanceof Jackson3SharingParser sharing && sharing.deepest() > DEEPEST_CLASS) {
                Jackson3ClassDepth.check(mapper, value);
            }
            return value;
        } catch (RuntimeException | StackOverflowError e) {
            throw failure(e, parser.streamReadContext());
        } finally {
            parser.close();
        }
    }

    private static JsonException failure(Throwable failure, @Nullable TokenStreamContext place) {
        Deque<String> parsed = new ArrayDeque<>();
        for (TokenStreamContext level = place; level != null; level = level.getParent()) {
            if (level.hasPathSegment()) {
                parsed.addFirst(JsonFailures.step(level.currentName(), level.getCurrentIndex()));
            }
        }
        List<JacksonException.Reference> path = failure instanceof JacksonException e ? e.getPath() : List.of();
        String message = failure instanceof JacksonException e ? e.getOriginalMessage() : failure.toString();
        String foreign = Jackson3ForeignNodes.explain(failure);
        return JsonFailures.of(
                failure,
                foreign != null ? foreign : message,
                path.stream()
                        .map(step -> JsonFailures.step(step.getPropertyName(), step.getIndex()))
                        .toList(),
                parsed,
                failure instanceof StreamReadException && !(failure instanceof InputCoercionException));
    }

    /** The limits belong to a mapper's factory, which only a subclass of its builder can replace. */
    private static final class Builder extends MapperBuilder<ObjectMapper, Builder> {
        Builder(ObjectMapper original, JsonFactory factory) {
            super(new State(original.rebuild()));
            _streamFactory = factory;
        }

        @Override
        public ObjectMapper build() {
            return new Copy(this);
        }

        @Override
        protected MapperBuilderState _saveState() {
            return new State(this);
        }
    }

    @SuppressWarnings("serial") // These mappers are never serialized.
    private static final class Copy extends ObjectMapper {
        Copy(Builder builder) {
            super(builder);
        }
    }

    @SuppressWarnings("serial") // As above.
    private static final class State extends MapperBuilderState {
        State(MapperBuilder<?, ?> builder) {
            super(builder);
        }

        @Override
        protected Object readResolve() {
            return this;
        }
    }
}
