package io.kindsmith.runtime.internal.compact;

import io.fabric8.kubernetes.api.model.FieldsV1;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.sym.PropertyNameMatcher;
import tools.jackson.core.util.Named;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ValueDeserializer;

/**
 * Reads JSON into the fields of {@linkplain PlainClass plain classes}, and leaves every other class, and every value that
 * is not what its field expects, to Jackson. Thread-safe.
 *
 * <p>The result is Jackson's. But before its first object, Jackson prepares every class that a kind could hold, and its
 * method handles then keep the JIT compiler busy for seconds. This prepares a class when it first meets one.
 */
public final class Binder {
    private final ObjectMapper mapper;
    private final Map<Type, Binding> bindings = new ConcurrentHashMap<>();

    /** Takes a mapper with no module or setting that changes how plain classes are read. */
    public Binder(ObjectMapper mapper) {
        this.mapper = mapper;
    }

    /** Returns whether {@code type} is plain. */
    public boolean binds(Class<?> type) {
        return binding(type) instanceof OfObject;
    }

    /** Reads the value at the current token of a parser that the mapper made. */
    public <T> @Nullable T read(JsonParser parser, Class<T> type) {
        return type.cast(binding(type).read(parser, parser.currentToken()));
    }

    private Binding binding(Type type) {
        return bindings.computeIfAbsent(type, this::newBinding);
    }

    private Binding newBinding(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            if (generic.getRawType() == List.class) {
                return new OfList(type, new Lazy(arguments[0]));
            } else if (generic.getRawType() == Map.class && arguments[0] == String.class) {
                return new OfMap(type, new Lazy(arguments[1]));
            }
        } else if (type == String.class) {
            return new OfString();
        } else if (type == FieldsV1.class) {
            // It looks plain, but the sharing parser's module reads it.
            return new Binding(type);
        } else if (type instanceof Class<?> raw
                && mapper.deserializationConfig().findMixInClassFor(raw) == null) {
            PlainClass plain = PlainClass.of(raw);
            if (plain != null) {
                return new OfObject(raw, plain);
            }
        }
        return new Binding(type);
    }

    /** Has Jackson read a type. Each subclass takes over the token that it expects. */
    private class Binding {
        private final Type type;
        private volatile @Nullable ValueDeserializer<Object> jackson;

        Binding(Type type) {
            this.type = type;
        }

        @Nullable
        Object read(JsonParser parser, JsonToken token) {
            DeserializationContext context = (DeserializationContext) parser.objectReadContext();
            try {
                ValueDeserializer<Object> reader = jackson;
                if (reader == null) {
                    reader = context.findRootValueDeserializer(mapper.constructType(type));
                    jackson = reader;
                }
                return token == JsonToken.VALUE_NULL
                        ? reader.getNullValue(context)
                        : reader.deserialize(parser, context);
            } catch (JacksonException e) {
                throw e;
            } catch (RuntimeException e) {
                throw DatabindException.from(parser, String.valueOf(e.getMessage()), e);
            }
        }
    }

    private final class OfString extends Binding {
        OfString() {
            super(String.class);
        }

        @Override
        @Nullable
        Object read(JsonParser parser, JsonToken token) {
            return token == JsonToken.VALUE_STRING ? parser.getString() : super.read(parser, token);
        }
    }

    private final class OfList extends Binding {
        private final Lazy element;

        OfList(Type type, Lazy element) {
            super(type);
            this.element = element;
        }

        @Override
        @Nullable
        Object read(JsonParser parser, JsonToken token) {
            if (token != JsonToken.START_ARRAY) {
                return super.read(parser, token);
            }
            List<@Nullable Object> list = new ArrayList<>();
            try {
                JsonToken next;
                while ((next = parser.nextToken()) != JsonToken.END_ARRAY) {
                    list.add(element.get().read(parser, next));
                }
            } catch (JacksonException e) {
                throw e.prependPath(list, list.size());
            }
            return list;
        }
    }

    private final class OfMap extends Binding {
        private final Lazy value;

        OfMap(Type type, Lazy value) {
            super(type);
            this.value = value;
        }

        @Override
        @Nullable
        Object read(JsonParser parser, JsonToken token) {
            if (token != JsonToken.START_OBJECT) {
                return super.read(parser, token);
            }
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
                String key = parser.currentName();
                try {
                    map.put(key, value.get().read(parser, parser.nextToken()));
                } catch (JacksonException e) {
                    throw e.prependPath(map, key);
                }
            }
            return map;
        }
    }

    private final class OfObject extends Binding {
        private final PlainClass plain;
        private final PlainClass.Property[] properties;
        private final Lazy[] values;
        private final PropertyNameMatcher names;
        private final Lazy unknown = new Lazy(Object.class);

        OfObject(Class<?> type, PlainClass plain) {
            super(type);
            this.plain = plain;
            properties = plain.properties().values().toArray(new PlainClass.Property[0]);
            values = new Lazy[properties.length];
            List<Named> named = new ArrayList<>();
            for (String name : plain.properties().keySet()) {
                values[named.size()] = new Lazy(properties[named.size()].field().getGenericType());
                named.add(Named.fromString(name));
            }
            names = mapper.tokenStreamFactory().constructNameMatcher(named, false);
        }

        @Override
        @Nullable
        Object read(JsonParser parser, JsonToken token) {
            if (token != JsonToken.START_OBJECT) {
                return super.read(parser, token);
            }
            Object object = plain.newInstance();
            int index;
            while ((index = parser.nextNameMatch(names)) != PropertyNameMatcher.MATCH_END_OBJECT) {
                if (index == PropertyNameMatcher.MATCH_ODD_TOKEN) {
                    throw DatabindException.from(parser, "a field's deserializer did not read its whole value");
                }
                String name = parser.currentName();
                try {
                    Object value = (index < 0 ? unknown : values[index]).get().read(parser, parser.nextToken());
                    if (index < 0) {
                        plain.putUnknown(object, name, value);
                    } else {
                        properties[index].set(object, value);
                    }
                } catch (JacksonException e) {
                    throw e.prependPath(object, name);
                }
            }
            return object;
        }
    }

    /** A type's binding, found when it is first needed. */
    private final class Lazy {
        private final Type type;
        private volatile @Nullable Binding binding;

        Lazy(Type type) {
            this.type = type;
        }

        Binding get() {
            Binding found = binding;
            if (found == null) {
                found = binding(type);
                binding = found;
            }
            return found;
        }
    }
}
