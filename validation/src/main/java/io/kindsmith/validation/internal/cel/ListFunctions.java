package io.kindsmith.validation.internal.cel;

import static dev.cel.common.types.SimpleType.BOOL;
import static dev.cel.common.types.SimpleType.BYTES;
import static dev.cel.common.types.SimpleType.DOUBLE;
import static dev.cel.common.types.SimpleType.DURATION;
import static dev.cel.common.types.SimpleType.INT;
import static dev.cel.common.types.SimpleType.STRING;
import static dev.cel.common.types.SimpleType.TIMESTAMP;
import static dev.cel.common.types.SimpleType.UINT;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.primitives.UnsignedLong;
import dev.cel.common.types.CelType;
import dev.cel.common.types.OptionalType;
import dev.cel.common.types.TypeParamType;
import dev.cel.common.values.CelByteString;
import dev.cel.runtime.CelFunctionBinding;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Kubernetes' list library. */
final class ListFunctions {
    private static final CelType ITEM = TypeParamType.create("T");
    private static final Library.Type<List<Object>> LIST = Library.Type.listOf(ITEM);

    private ListFunctions() {}

    static void addTo(Library library, Operators operators) {
        for (CelType type : List.of(INT, UINT, DOUBLE, BOOL, DURATION, TIMESTAMP, STRING, BYTES)) {
            Library.Type<List<Object>> ordered = Library.Type.listOf(type);
            library.method(ordered, "isSorted", BOOL, list -> Comparators.isInOrder(list, ListFunctions::compare));
            library.method(
                    ordered, "min", type, list -> Collections.min(notEmpty(list, "min"), ListFunctions::compare));
            library.method(
                    ordered, "max", type, list -> Collections.max(notEmpty(list, "max"), ListFunctions::compare));
        }
        Library.Type<Object> item = new Library.Type<>(ITEM, Object.class);
        library.method(LIST, "indexOf", item, INT, operators::indexOf);
        library.method(LIST, "lastIndexOf", item, INT, (list, wanted) -> {
            long fromEnd = operators.indexOf(Lists.reverse(list), wanted);
            return fromEnd < 0 ? fromEnd : list.size() - 1 - fromEnd;
        });
        // These names are the string library's too, and an int-or-string may call them.
        library.bind(
                "indexOf",
                CelFunctionBinding.from(
                        "dyn_index_of",
                        String.class,
                        String.class,
                        (text, part) -> inCodePoints(text, text.indexOf(part))));
        library.bind(
                "lastIndexOf",
                CelFunctionBinding.from(
                        "dyn_last_index_of",
                        String.class,
                        String.class,
                        (text, part) -> inCodePoints(text, text.lastIndexOf(part))));
        addSum(library, INT, 0L);
        addSum(library, UINT, UnsignedLong.ZERO);
        addSum(library, DOUBLE, 0.0);
        addSum(library, DURATION, Duration.ZERO);
        library.method(
                Library.Type.listOf(OptionalType.create(ITEM)),
                "unwrapOpt",
                LIST.cel(),
                list -> list.stream()
                        .flatMap(each -> ((Optional<?>) each).stream())
                        .toList());
    }

    private static long inCodePoints(String text, int index) {
        return index < 0 ? index : text.codePointCount(0, index);
    }

    private static void addSum(Library library, CelType type, Object zero) {
        library.method(
                Library.Type.listOf(type),
                "sum",
                type,
                list -> list.stream().reduce(ListFunctions::add).orElse(zero));
    }

    private static Object add(Object left, Object right) {
        if (left instanceof Long a && right instanceof Long b) {
            return notOverflowed(BigInteger.valueOf(a).add(BigInteger.valueOf(b)), Long.SIZE - 1)
                    .longValue();
        } else if (left instanceof UnsignedLong a && right instanceof UnsignedLong b) {
            return UnsignedLong.valueOf(notOverflowed(a.bigIntegerValue().add(b.bigIntegerValue()), Long.SIZE));
        } else if (left instanceof Double a && right instanceof Double b) {
            return a + b;
        } else if (left instanceof Duration a && right instanceof Duration b) {
            return a.plus(b);
        }
        throw new IllegalArgumentException("no such overload");
    }

    private static BigInteger notOverflowed(BigInteger sum, int bits) {
        if (sum.bitLength() > bits) {
            throw new IllegalArgumentException("integer overflow");
        }
        return sum;
    }

    private static List<Object> notEmpty(List<Object> list, String function) {
        if (list.isEmpty()) {
            throw new IllegalArgumentException(function + " called on empty list");
        }
        return list;
    }

    @SuppressWarnings("unchecked") // Both are of one comparable class.
    private static int compare(Object left, Object right) {
        if (left instanceof String a && right instanceof String b) {
            return Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray());
        } else if (left instanceof CelByteString a && right instanceof CelByteString b) {
            return CelByteString.unsignedLexicographicalComparator().compare(a, b);
        } else if (left instanceof Comparable && left.getClass() == right.getClass()) {
            return ((Comparable<Object>) left).compareTo(right);
        } else if (left instanceof Number a && right instanceof Number b) {
            return Double.compare(a.doubleValue(), b.doubleValue());
        }
        throw new IllegalArgumentException("no such overload");
    }
}
