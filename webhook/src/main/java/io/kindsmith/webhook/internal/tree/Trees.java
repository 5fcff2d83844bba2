package io.kindsmith.webhook.internal.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.runtime.internal.json.JsonTrees;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * JSON in one canonical form, so that {@code equals} compares values. Keys are sorted, as the API server sends them,
 * and a number has one class for each value. JSON's null is {@link #NULL}, which leaves Java's to mean "absent".
 */
public final class Trees {
    private enum Null {
        NULL
    }

    public static final Object NULL = Null.NULL;

    /** Go writes a smaller whole float without an exponent, so that it is read as an integer. */
    private static final double SMALLEST_WITH_EXPONENT = 1e21;

    private static final int HASH_BYTES = 6;

    private Trees() {}

    /** Returns a canonical deep copy of plain maps, lists and scalars, or of a tree. */
    public static Object of(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> fields = new TreeMap<>();
            map.forEach((name, field) -> fields.put((String) name, of(field)));
            return fields;
        } else if (value instanceof List<?> list) {
            List<Object> items = new ArrayList<>();
            list.forEach(item -> items.add(of(item)));
            return items;
        } else if (value instanceof Number number) {
            return canonical(number);
        }
        return value == null ? NULL : value;
    }

    private static Number canonical(Number number) {
        if (number instanceof Long || number instanceof Integer) {
            return number.longValue();
        }
        BigDecimal value = new BigDecimal(number.toString());
        if (value.stripTrailingZeros().scale() > 0 || Math.abs(value.doubleValue()) >= SMALLEST_WITH_EXPONENT) {
            return number instanceof BigInteger ? number : Double.valueOf(value.doubleValue());
        }
        BigInteger whole = value.toBigInteger();
        return whole.bitLength() < Long.SIZE ? Long.valueOf(whole.longValue()) : whole;
    }

    /** Returns a copy with Java's null for JSON's. */
    public static @Nullable Object plain(@Nullable Object tree) {
        if (tree instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> fields = new LinkedHashMap<>();
            map.forEach((name, field) -> fields.put(name, plain(field)));
            return fields;
        } else if (tree instanceof List<?> list) {
            return new ArrayList<>(list.stream().map(Trees::plain).toList());
        }
        return tree instanceof Null ? null : tree;
    }

    /** Throws {@link IllegalArgumentException} if the text is not JSON, or too deep to walk. */
    public static Object parse(String json) {
        try {
            return of(JsonTrees.parse(json));
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(
                    String.valueOf(e.getMessage()).lines().findFirst().orElse(""), e);
        } catch (StackOverflowError e) {
            throw new IllegalArgumentException("it is nested too deeply", e);
        }
    }

    public static String write(Object tree) {
        Object plain = plain(tree);
        return plain == null ? "null" : JsonTrees.write(plain);
    }

    /** Returns the fields of an object, or none if the value is anything else. */
    @SuppressWarnings("unchecked") // JSON's keys are strings.
    public static Map<String, Object> fields(@Nullable Object tree) {
        return tree instanceof Map<?, ?> map ? (Map<String, Object>) map : Map.of();
    }

    /** Returns the items of a list, or none if the value is anything else. */
    @SuppressWarnings("unchecked") // Any list can be read as one of objects.
    public static List<Object> items(@Nullable Object tree) {
        return tree instanceof List<?> list ? (List<Object>) list : List.of();
    }

    /** Returns the items of a list as strings. */
    public static List<String> texts(@Nullable Object tree) {
        return items(tree).stream().map(String::valueOf).toList();
    }

    public static @Nullable Object at(@Nullable Object tree, String... path) {
        Object value = tree;
        for (String name : path) {
            value = fields(value).get(name);
        }
        return value;
    }

    /** Returns the string at a path, or an empty one. */
    public static String text(@Nullable Object tree, String... path) {
        return at(tree, path) instanceof String text ? text : "";
    }

    /** Returns a shallow copy with one field set, or removed if the value is null. */
    public static Map<String, Object> with(@Nullable Object tree, String name, @Nullable Object value) {
        Map<String, Object> copy = new TreeMap<>(fields(tree));
        set(copy, name, value);
        return copy;
    }

    /** Sets a field, or removes it if the value is null. */
    public static void set(Map<String, Object> fields, String name, @Nullable Object value) {
        if (value == null) {
            fields.remove(name);
        } else {
            fields.put(name, value);
        }
    }

    /** Returns the names of the fields that either has. */
    public static Set<String> names(@Nullable Object one, @Nullable Object other) {
        Set<String> names = new TreeSet<>(fields(one).keySet());
        names.addAll(fields(other).keySet());
        return names;
    }

    /** Returns eight characters that tell values apart, or none for an absent one. Stored objects hold these. */
    public static String hash(@Nullable Object tree) {
        if (tree == null) {
            return "";
        }
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest(tree, digest);
            return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(digest.digest(), HASH_BYTES));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }

    /** Not over the JSON text, whose escapes and digits differ between releases of Jackson and the JDK. */
    private static void digest(Object tree, MessageDigest digest) {
        if (tree instanceof Map<?, ?> map) {
            digest.update(("{" + map.size()).getBytes(UTF_8));
            fields(tree).forEach((name, value) -> {
                digest(name, digest);
                digest(value, digest);
            });
        } else if (tree instanceof List<?> list) {
            digest.update(("[" + list.size()).getBytes(UTF_8));
            items(tree).forEach(item -> digest(item, digest));
        } else if (tree instanceof String text) {
            digest.update(("\"" + text.length() + ":" + text).getBytes(UTF_8));
        } else {
            digest.update(("=" + (tree instanceof Double real ? Double.toHexString(real) : tree)).getBytes(UTF_8));
        }
    }
}
