package io.kindsmith.runtime.internal.json;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.lang.reflect.Method;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.cfg.MapperBuilder;
import tools.jackson.databind.cfg.MapperBuilderState;

/** Derives mappers from fabric8's, with room for what an API server stores. Jackson's default limits are lower. */
final class Mappers {
    /** Loaded on first use: most programs have a client's own. */
    private static final class Defaults {
        static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();
    }

    private Mappers() {}

    static KubernetesSerialization defaultSerialization() {
        return Defaults.SERIALIZATION;
    }

    /** fabric8 has no public way to its mapper, which holds the modules that the user's classes may need. */
    static ObjectMapper of(KubernetesSerialization serialization) {
        try {
            Method getter = KubernetesSerialization.class.getDeclaredMethod("getMapper");
            getter.setAccessible(true);
            return (ObjectMapper) getter.invoke(serialization);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This version of fabric8 needs a newer kindsmith-runtime", e);
        }
    }

    /** Starts a mapper like that of {@code serialization}, for names and strings of any length and this many levels. */
    static MapperBuilder<?, ?> rebuild(KubernetesSerialization serialization, int levels) {
        ObjectMapper original = of(serialization);
        JsonFactory factory = original.tokenStreamFactory() instanceof JsonFactory json ? json : new JsonFactory();
        StreamReadConstraints limits = factory.streamReadConstraints();
        int depth = Math.max(levels, limits.getMaxNestingDepth());
        return new Builder(
                original,
                factory.rebuild()
                        .streamReadConstraints(limits.rebuild()
                                .maxNestingDepth(depth)
                                .maxNameLength(Integer.MAX_VALUE)
                                .maxStringLength(Integer.MAX_VALUE)
                                .build())
                        .streamWriteConstraints(StreamWriteConstraints.builder()
                                .maxNestingDepth(depth)
                                .build())
                        // Without this Jackson parses characters, and SharingParser needs a parser of bytes.
                        .enable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                        .disable(TokenStreamFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                        .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
                        .build());
    }

    /** The limits belong to a mapper's factory, which only a subclass of its builder can replace. */
    private static final class Builder extends MapperBuilder<ObjectMapper, Builder> {
        Builder(ObjectMapper original, JsonFactory factory) {
            super(new State(original.rebuild()));
            _streamFactory = factory;
        }

        @Override
        public ObjectMapper build() {
            return new Mapper(this);
        }

        @Override
        protected MapperBuilderState _saveState() {
            return new State(this);
        }
    }

    @SuppressWarnings("serial") // These mappers are never serialized.
    private static final class Mapper extends ObjectMapper {
        Mapper(Builder builder) {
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
