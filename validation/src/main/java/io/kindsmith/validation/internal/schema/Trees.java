package io.kindsmith.validation.internal.schema;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON as plain Java values, so that this module needs no particular Jackson: maps, lists, strings, booleans, longs,
 * doubles and null. The readers here give an empty value for one that is missing or of another type.
 */
public final class Trees {
    private Trees() {}

    /** Returns a mutable deep copy of an object, in which every whole number that fits is a long. */
    public static Map<String, @Nullable Object> copyOf(@Nullable Object object) {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        map(object).forEach((name, value) -> copy.put(name, copy(value)));
        return copy;
    }

    static @Nullable Object copy(@Nullable Object value) {
        if (value instanceof Map) {
            return copyOf(value);
        } else if (value instanceof List<?> list) {
            List<@Nullable Object> copy = new ArrayList<>(list.size());
            list.forEach(item -> copy.add(copy(item)));
            return copy;
        } else if (value instanceof Number number && !(value instanceof Long)) {
            if (number instanceof BigInteger integer && integer.bitLength() < Long.SIZE) {
                return integer.longValue();
            }
            double real = number.doubleValue();
            return real % 1 == 0 && Math.abs(real) < 0x1p53 ? (Object) (long) real : (Object) real;
        }
        return value;
    }

    @SuppressWarnings("unchecked") // The keys in a tree are strings.
    public static Map<String, @Nullable Object> map(@Nullable Object value) {
        return value instanceof Map ? (Map<String, @Nullable Object>) value : Collections.emptyMap();
    }

    @SuppressWarnings("unchecked") // A list in a tree holds any value.
    public static List<@Nullable Object> list(@Nullable Object value) {
        return value instanceof List ? (List<@Nullable Object>) value : Collections.emptyList();
    }

    public static List<@Nullable Object> list(@Nullable Object object, String name) {
        return list(get(object, name));
    }

    public static @Nullable Object get(@Nullable Object object, String name) {
        return map(object).get(name);
    }

    public static String text(@Nullable Object object, String name) {
        return get(object, name) instanceof String text ? text : "";
    }

    static List<String> strings(@Nullable Object object, String name) {
        return list(object, name).stream().map(String::valueOf).toList();
    }

    static boolean flag(@Nullable Object object, String name) {
        return get(object, name) instanceof Boolean flag && flag;
    }

    /** Returns the path of a field, given the path of its object. */
    public static String child(String path, String name) {
        return path.isEmpty() || name.isEmpty() ? path + name : path + "." + name;
    }
}
