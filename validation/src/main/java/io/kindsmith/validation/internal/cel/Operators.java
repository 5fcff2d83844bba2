package io.kindsmith.validation.internal.cel;

import dev.cel.common.CelOptions;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelStandardFunctions;
import dev.cel.runtime.CelStandardFunctions.StandardFunction;
import dev.cel.runtime.RuntimeEquality;
import dev.cel.runtime.RuntimeHelpers;
import dev.cel.runtime.standard.AddOperator;
import dev.cel.runtime.standard.CelStandardOverload;
import dev.cel.runtime.standard.EqualsOperator;
import dev.cel.runtime.standard.InOperator;
import dev.cel.runtime.standard.NotEqualsOperator;
import dev.cel.runtime.standard.StringFunction;
import io.kindsmith.validation.internal.schema.Trees;
import io.kindsmith.validation.internal.text.GoText;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the standard functions that differ on the server. Its operators treat a set or a map list on their left
 * differently from a plain list, and its {@code string()} spells values as Go does.
 */
@SuppressWarnings("Immutable") // CEL asks for immutable functions, and these are.
final class Operators {
    private static final DateTimeFormatter RFC_3339 = DateTimeFormatter.ISO_OFFSET_DATE_TIME.withZone(ZoneOffset.UTC);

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
                        StandardFunction.STRING)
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

    private boolean isIn(Object item, List<?> list) {
        return list.stream().anyMatch(each -> equal(each, item));
    }

    private static String seconds(Duration duration) {
        return BigDecimal.valueOf(duration.getSeconds())
                        .add(BigDecimal.valueOf(duration.getNano(), 9))
                        .stripTrailingZeros()
                        .toPlainString()
                + "s";
    }

    private boolean equal(@Nullable Object left, @Nullable Object right) {
        if (left instanceof List<?> lefts && right instanceof List<?> rights) {
            if (lefts.size() != rights.size()) {
                return false;
            } else if (left instanceof Values.KeyedList keyed) {
                Map<Object, Object> items = keyed.byKey();
                return rights.stream().allMatch(item -> equal(items.get(keyed.keyOf(item)), item));
            }
            Iterator<?> others = rights.iterator();
            return lefts.stream().allMatch(item -> equal(item, others.next()));
        } else if (left instanceof Map<?, ?> lefts && right instanceof Map<?, ?> rights) {
            return lefts.size() == rights.size()
                    && lefts.entrySet().stream()
                            .allMatch(entry -> equal(
                                    entry.getValue(),
                                    standard.findInMap(rights, entry.getKey()).orElse(null)));
        } else if (left instanceof Optional<?> first && right instanceof Optional<?> second) {
            return (first.isPresent() && second.isPresent()) ? equal(first.get(), second.get()) : first.equals(second);
        }
        return left != null && right != null && standard.objectEquals(left, right);
    }

    private static List<Object> add(List<?> left, List<?> right) {
        return left instanceof Values.KeyedList keyed
                ? keyed.merge(Trees.list(right))
                : RuntimeHelpers.concat(Trees.list(left), Trees.list(right));
    }
}
