package io.kindsmith.validation.internal.cel;

import com.google.common.base.CharMatcher;
import dev.cel.common.values.CelByteString;
import dev.cel.common.values.NullValue;
import io.kindsmith.validation.internal.schema.Schema;
import io.kindsmith.validation.internal.schema.Trees;
import io.kindsmith.validation.internal.text.Durations;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** Turns the values of an object into those of CEL, by their schema. An object is a map from its fields' CEL names. */
final class Values {
    /** A string that is not of its format. It is an error only if a rule uses it. */
    private record Unreadable(String why) {}

    /** A set or a map list: each item has a key, and their order does not count for equality. */
    static final class KeyedList extends AbstractList<Object> implements RandomAccess {
        private final List<Object> items;
        /** Empty for a set, whose items are their own keys. */
        private final List<String> keys;

        private KeyedList(Collection<Object> items, List<String> keys) {
            this.items = List.copyOf(items);
            this.keys = keys;
        }

        Object keyOf(Object item) {
            return keys.isEmpty()
                    ? item
                    : keys.stream().map(key -> Trees.get(item, key)).toList();
        }

        Map<Object, Object> byKey() {
            Map<Object, Object> byKey = new LinkedHashMap<>();
            items.forEach(item -> byKey.put(keyOf(item), item));
            return byKey;
        }

        /** Returns this list with other items, each in place of the one with its key or else at the end. */
        KeyedList merge(List<Object> others) {
            List<Object> merged = new ArrayList<>(items);
            Map<Object, Integer> places = new HashMap<>();
            for (int i = 0; i < merged.size(); i++) {
                places.put(keyOf(merged.get(i)), i);
            }
            for (Object item : others) {
                Integer place = places.putIfAbsent(keyOf(item), merged.size());
                if (place == null) {
                    merged.add(item);
                } else {
                    merged.set(place, item);
                }
            }
            return new KeyedList(merged, keys);
        }

        @Override
        public Object get(int index) {
            return items.get(index);
        }

        @Override
        public int size() {
            return items.size();
        }
    }

    private Values() {}

    /** Fields without a schema are kept. A rule cannot name them, but they count when objects are compared. */
    static Object of(@Nullable Schema schema, @Nullable Object value) {
        if (value == null) {
            return NullValue.NULL_VALUE;
        } else if (value instanceof Map) {
            return object(schema, Trees.map(value));
        } else if (value instanceof List<?> list) {
            List<Object> items = list.stream()
                    .map(item -> of(schema == null ? null : schema.items, item))
                    .toList();
            return schema != null && (schema.listType.equals("set") || schema.listType.equals("map"))
                    ? new KeyedList(
                            items,
                            schema.listKeys.stream()
                                    .map(key -> FieldNames.of(key).get(0))
                                    .toList())
                    : items;
        } else if (schema != null && schema.type.equals("number") && value instanceof Long whole) {
            return whole.doubleValue();
        } else if (schema != null && schema.type.equals("string") && value instanceof String text) {
            return string(schema.format, text);
        }
        return value;
    }

    private static Map<String, Object> object(@Nullable Schema schema, Map<String, @Nullable Object> object) {
        Map<String, Object> fields = new LinkedHashMap<>();
        object.forEach((property, value) -> {
            if (schema == null || !schema.properties.containsKey(property)) {
                fields.put(property, of(schema == null ? null : schema.values, value));
            } else if (value == null) {
                // has() takes a null field for absent, but == does not. So it stays, under a name that no rule can
                // write.
                fields.put("null " + property, NullValue.NULL_VALUE);
            } else {
                Object converted = of(schema.properties.get(property), value);
                FieldNames.of(property).forEach(name -> fields.put(name, converted));
            }
        });
        return fields;
    }

    private static Object string(String format, String text) {
        try {
            return switch (format) {
                case "duration" -> Durations.parse(text);
                case "date" -> LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC);
                case "date-time" -> Conversions.parseRfc3339(text);
                case "byte" -> bytes(text);
                default -> text;
            };
        } catch (IllegalArgumentException | DateTimeException e) {
            return new Unreadable("Invalid " + format + " formatted string " + text + ": " + e.getMessage());
        }
    }

    /** The server checks the format with the standard alphabet, but decodes it for a rule with that for URLs. */
    private static CelByteString bytes(String text) {
        int other = CharMatcher.anyOf("+/").indexIn(text);
        if (other >= 0) {
            throw new IllegalArgumentException("illegal base64 data at input byte " + other);
        }
        return CelByteString.of(Base64.getUrlDecoder().decode(text));
    }

    /** Fails the step of an evaluation that gave this value, if it could not be read. */
    static void requireReadable(@Nullable Object value) {
        if (value instanceof Unreadable unreadable) {
            throw new IllegalArgumentException(unreadable.why);
        }
    }
}
