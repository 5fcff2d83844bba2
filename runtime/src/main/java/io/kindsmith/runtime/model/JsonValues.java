package io.kindsmith.runtime.model;

import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Equality as JSON sees it. The server respells {@code 1.0} as {@code 1}, and Jackson reads a {@code 1L} back as an
 * {@code Integer}; a controller that took either for a change would update its object for ever.
 */
final class JsonValues {
    private JsonValues() {}

    static boolean equal(@Nullable Object a, @Nullable Object b) {
        if (a == null || a instanceof String) {
            return Objects.equals(a, b);
        } else if (a instanceof Number x && b instanceof Number y) {
            return x.equals(y) || (isFinite(x) && isFinite(y) && decimal(x).compareTo(decimal(y)) == 0);
        } else if (a instanceof List<?> x && b instanceof List<?> y) {
            return equalLists(x, y);
        } else if (a instanceof Map<?, ?> x && b instanceof Map<?, ?> y) {
            return equalMaps(x, y);
        }
        return a.equals(b);
    }

    static int hash(@Nullable Object value) {
        int hash = 0;
        if (value instanceof Number number) {
            // A float counts as the decimal that it is written as. Adding zero turns -0.0 into 0.0.
            double exact = number instanceof Float ? Double.parseDouble(number.toString()) : number.doubleValue();
            return Double.hashCode(exact + 0.0);
        } else if (value instanceof List<?> list) {
            for (Object element : list) {
                hash = 31 * hash + 1 + hash(element);
            }
            return hash;
        } else if (value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                hash += Objects.hashCode(entry.getKey()) ^ hash(entry.getValue());
            }
            return hash;
        }
        return Objects.hashCode(value);
    }

    /** Returns the same number. A fraction, or more than 64 bits, is an illegal argument. */
    static long exactLong(Number number) {
        try {
            return decimal(number).longValueExact();
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException(number + " is not a 64-bit integer", e);
        }
    }

    private static boolean equalLists(List<?> a, List<?> b) {
        if (a.size() != b.size()) {
            return false;
        }
        Iterator<?> others = b.iterator();
        for (Object element : a) {
            if (!equal(element, others.next())) {
                return false;
            }
        }
        return true;
    }

    private static boolean equalMaps(Map<?, ?> a, Map<?, ?> b) {
        if (a.size() != b.size()) {
            return false;
        }
        for (Map.Entry<?, ?> entry : a.entrySet()) {
            Object other = b.get(entry.getKey());
            if (!equal(entry.getValue(), other) || (other == null && !b.containsKey(entry.getKey()))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isFinite(Number number) {
        return number instanceof BigDecimal || Double.isFinite(number.doubleValue());
    }

    /** Returns the number as it is written in decimal. */
    static BigDecimal decimal(Number number) {
        return number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
    }
}
