package io.kindsmith.validation.internal.cel;

import com.google.common.collect.Iterables;
import dev.cel.common.CelOptions;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelStandardFunctions;
import dev.cel.runtime.CelStandardFunctions.StandardFunction;
import dev.cel.runtime.RuntimeEquality;
import dev.cel.runtime.RuntimeHelpers;
import dev.cel.runtime.standard.AddOperator;
import dev.cel.runtime.standard.CelStandardOverload;
import dev.cel.runtime.standard.DoubleFunction;
import dev.cel.runtime.standard.DurationFunction;
import dev.cel.runtime.standard.EqualsOperator;
import dev.cel.runtime.standard.GetMillisecondsFunction;
import dev.cel.runtime.standard.InOperator;
import dev.cel.runtime.standard.IntFunction;
import dev.cel.runtime.standard.NotEqualsOperator;
import dev.cel.runtime.standard.StringFunction;
import dev.cel.runtime.standard.TimestampFunction;
import dev.cel.runtime.standard.UintFunction;
import io.kindsmith.validation.internal.schema.Trees;
import io.kindsmith.validation.internal.text.GoText;
import io.kindsmith.validation.internal.text.Regexes;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the standard functions that differ on the server. Its operators treat a set or a map list on their left
 * differently from a plain list, and it reads and spells values as Go does.
 */
@SuppressWarnings("Immutable") // CEL asks for immutable functions, and these are.
final class Operators {
    private static final DateTimeFormatter RFC_3339 = DateTimeFormatter.ISO_OFFSET_DATE_TIME.withZone(ZoneOffset.UTC);

    /** More than any stored object has. A rule can build more at little cost, by putting one list in another often. */
    private static final long MAX_COMPARED = 3_000_000;

    private final CelOptions options;
    private final RuntimeEquality standard;

    Operators(CelOptions options) {
        this.options = options;
        standard = RuntimeEquality.create(RuntimeHelpers.create(), options);
    }

    CelStandardFunctions unchanged() {
        return CelStandardFunctions.newBuilder()
                .excludeFunctions(
                        StandardFunction.EQUALS,
                        StandardFunction.NOT_EQUALS,
                        StandardFunction.IN,
                        StandardFunction.ADD,
                        StandardFunction.STRING,
                        StandardFunction.INT,
                        StandardFunction.UINT,
                        StandardFunction.DOUBLE,
                        StandardFunction.DURATION,
                        StandardFunction.TIMESTAMP,
                        StandardFunction.GET_MILLISECONDS,
                        StandardFunction.MATCHES)
                .build();
    }

    void addTo(Library library) {
        replace(
                library,
                "_==_",
                EqualsOperator.EqualsOverload.values(),
                CelFunctionBinding.from("equals", Object.class, Object.class, this::equal));
        replace(
                library,
                "_!=_",
                NotEqualsOperator.NotEqualsOverload.values(),
                CelFunctionBinding.from(
                        "not_equals", Object.class, Object.class, (left, right) -> !equal(left, right)));
        replace(
                library,
                "@in",
                InOperator.InOverload.values(),
                CelFunctionBinding.from("in_list", Object.class, List.class, this::isIn));
        replace(
                library,
                "_+_",
                AddOperator.AddOverload.values(),
                CelFunctionBinding.from("add_list", List.class, List.class, Operators::add));
        replace(
                library,
                "string",
                StringFunction.StringOverload.values(),
                CelFunctionBinding.from("double_to_string", Double.class, GoText::shortest),
                CelFunctionBinding.from("duration_to_string", Duration.class, Operators::seconds),
                CelFunctionBinding.from("timestamp_to_string", Instant.class, RFC_3339::format));
        replace(
                library,
                "int",
                IntFunction.IntOverload.values(),
                CelFunctionBinding.from("string_to_int64", String.class, Conversions::toInt));
        replace(
                library,
                "uint",
                UintFunction.UintOverload.values(),
                CelFunctionBinding.from("string_to_uint64", String.class, Conversions::toUint));
        replace(
                library,
                "double",
                DoubleFunction.DoubleOverload.values(),
                CelFunctionBinding.from("string_to_double", String.class, Conversions::toDouble));
        replace(
                library,
                "duration",
                DurationFunction.DurationOverload.values(),
                CelFunctionBinding.from("string_to_duration", String.class, Conversions::toDuration));
        replace(
                library,
                "timestamp",
                TimestampFunction.TimestampOverload.values(),
                CelFunctionBinding.from("string_to_timestamp", String.class, Conversions::toTimestamp));
        replace(
                library,
                "getMilliseconds",
                GetMillisecondsFunction.GetMillisecondsOverload.values(),
                CelFunctionBinding.from("duration_to_milliseconds", Duration.class, Duration::toMillis));
        library.bind(
                "matches", CelFunctionBinding.from("matches_string", String.class, String.class, Operators::matches));
    }

    /** Binds a function to its standard overloads, with some of them replaced. */
    private void replace(
            Library library, String function, CelStandardOverload[] overloads, CelFunctionBinding... replacements) {
        Map<String, CelFunctionBinding> byId = new LinkedHashMap<>();
        Stream.concat(
                        Stream.of(overloads).map(overload -> overload.newFunctionBinding(options, standard)),
                        Stream.of(replacements))
                .forEach(binding -> byId.put(binding.getOverloadId(), binding));
        byId.values().forEach(binding -> library.bind(function, binding));
    }

    private static boolean matches(String text, String regex) {
        return Regexes.compile(regex).matcher(text).find();
    }

    private boolean isIn(Object item, List<?> list) {
        return indexOf(list, item) >= 0;
    }

    /** Returns the place of the first item that {@code ==} takes for this one, or -1. */
    long indexOf(List<?> list, Object item) {
        AtomicLong compared = new AtomicLong();
        return Iterables.indexOf(list, each -> equal(each, item, compared));
    }

    private static String seconds(Duration duration) {
        return BigDecimal.valueOf(duration.getSeconds())
                        .add(BigDecimal.valueOf(duration.getNano(), 9))
                        .stripTrailingZeros()
                        .toPlainString()
                + "s";
    }

    private boolean equal(Object left, Object right) {
        return equal(left, right, new AtomicLong());
    }

    private boolean equal(@Nullable Object left, @Nullable Object right, AtomicLong compared) {
        if (compared.incrementAndGet() > MAX_COMPARED) {
            throw new Budget.Spent(EvaluationException.Kind.RULE_BUDGET);
        }
        Values.requireReadable(left);
        Values.requireReadable(right);
        if (left instanceof List<?> lefts && right instanceof List<?> rights) {
            if (lefts.size() != rights.size()) {
                return false;
            } else if (left instanceof Values.KeyedList keyed) {
                Map<Object, Object> items = keyed.byKey();
                return rights.stream().allMatch(item -> equal(items.get(keyed.keyOf(item)), item, compared));
            }
            Iterator<?> others = rights.iterator();
            return lefts.stream().allMatch(item -> equal(item, others.next(), compared));
        } else if (left instanceof Map<?, ?> lefts && right instanceof Map<?, ?> rights) {
            return lefts.size() == rights.size()
                    && lefts.entrySet().stream()
                            .allMatch(entry -> equal(
                                    entry.getValue(),
                                    standard.findInMap(rights, entry.getKey()).orElse(null),
                                    compared));
        } else if (left instanceof Optional<?> first && right instanceof Optional<?> second) {
            return (first.isPresent() && second.isPresent())
                    ? equal(first.get(), second.get(), compared)
                    : first.equals(second);
        }
        return left != null && right != null && standard.objectEquals(left, right);
    }

    private static List<Object> add(List<?> left, List<?> right) {
        return left instanceof Values.KeyedList keyed
                ? keyed.merge(Trees.list(right))
                : RuntimeHelpers.concat(Trees.list(left), Trees.list(right));
    }
}
