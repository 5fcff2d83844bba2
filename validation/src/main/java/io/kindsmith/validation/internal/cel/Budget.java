package io.kindsmith.validation.internal.cel;

import dev.cel.common.ast.CelExpr;
import dev.cel.common.values.CelByteString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Counts what the rules for one object cost, against the server's limits. CEL for Java does not count costs, so this
 * prices each step of an evaluation after the server's scheme, and rounds down where that is more detailed.
 */
final class Budget {
    private static final long PER_EXPRESSION = 1_000_000;
    private static final long PER_OBJECT = 10_000_000;

    private static final Set<String> FREE = Set.of("_&&_", "_||_", "_?_:_");
    /** Functions whose work does not grow with their arguments. */
    private static final Set<String> CONSTANT_TIME = Set.of(
            "size",
            "type",
            "dyn",
            "_[_]",
            "_[?_]",
            "_?._",
            "value",
            "hasValue",
            "or",
            "orValue",
            "optional.of",
            "optional.ofNonZeroValue",
            "first",
            "last",
            "cel.@mapInsert");
    /** Functions that stop at the end of the shorter argument. */
    private static final Set<String> COMPARISONS =
            Set.of("_==_", "_!=_", "_<_", "_<=_", "_>_", "_>=_", "startsWith", "endsWith");

    /** An Error, because CEL turns any exception into a value that {@code ||} and {@code exists} may go on from. */
    static final class Spent extends Error {
        private static final long serialVersionUID = 1;

        final EvaluationException.Kind kind;

        Spent(EvaluationException.Kind kind) {
            super(null, null, false, false);
            this.kind = kind;
        }
    }

    /** The latest value of each step of the running expression, by its id. */
    private final Map<Long, Object> results = new HashMap<>();

    private long ofExpression;
    private long ofObject;
    private boolean stopped;

    boolean isSpent() {
        return stopped || ofExpression > PER_EXPRESSION || ofObject > PER_OBJECT;
    }

    /** Lets no further rule run. */
    void stop() {
        stopped = true;
    }

    void startExpression() {
        ofExpression = 0;
        results.clear();
    }

    /** Throws {@link Spent} if this step takes the cost over a limit. */
    void charge(CelExpr step, Object result) {
        results.put(step.id(), result);
        long cost = switch (step.getKind()) {
            case IDENT -> 1;
            case SELECT -> step.select().testOnly() ? 0 : 1;
            case LIST -> 10;
            case MAP -> 30;
            case CALL -> cost(step.call(), result);
            default -> 0;
        };
        ofExpression += cost;
        ofObject += cost;
        if (isSpent()) {
            throw new Spent(
                    ofExpression > PER_EXPRESSION
                            ? EvaluationException.Kind.RULE_BUDGET
                            : EvaluationException.Kind.OBJECT_BUDGET);
        }
    }

    /**
     * Throws {@link Spent} if a call that is about to run would alone cost more than a rule may. These functions could
     * fill the heap, or run for hours, before they were charged.
     */
    void requireAffordable(CelExpr.CelCall call) {
        long cost = switch (call.function()) {
            case "sets.contains", "sets.equivalent", "sets.intersects" ->
                arguments(call).stream().mapToLong(Budget::size).reduce(1, (a, b) -> a * b);
            case "replace" -> replacedLength(arguments(call)) / 10;
            case "join" -> joinedLength(arguments(call)) / 10;
            default -> 0;
        };
        if (cost > PER_EXPRESSION) {
            throw new Spent(EvaluationException.Kind.RULE_BUDGET);
        }
    }

    private static long replacedLength(List<Object> arguments) {
        if (!(arguments.get(0) instanceof String text && arguments.get(1) instanceof String old)) {
            return 0;
        }
        long count = old.isEmpty()
                ? text.length() + 1L
                : (text.length() - text.replace(old, "").length()) / old.length();
        if (arguments.size() > 3 && arguments.get(3) instanceof Long limit && limit >= 0) {
            count = Math.min(count, limit);
        }
        return text.length() + count * (size(arguments.get(2)) - old.length());
    }

    private static long joinedLength(List<Object> arguments) {
        long separator = arguments.size() > 1 ? size(arguments.get(1)) : 0;
        return arguments.get(0) instanceof List<?> items
                ? items.stream().mapToLong(item -> size(item) + separator).sum()
                : 0;
    }

    private List<Object> arguments(CelExpr.CelCall call) {
        List<Object> arguments = new ArrayList<>(2);
        call.target().ifPresent(target -> arguments.add(results.get(target.id())));
        call.args().forEach(argument -> arguments.add(results.get(argument.id())));
        return arguments;
    }

    private long cost(CelExpr.CelCall call, Object result) {
        String function = call.function();
        if (FREE.contains(function)) {
            return 0;
        }
        List<Object> arguments = arguments(call);
        if (arguments.isEmpty() || CONSTANT_TIME.contains(function)) {
            return 1;
        }
        Object first = arguments.get(0);
        Object last = arguments.get(arguments.size() - 1);
        long cost;
        if (COMPARISONS.contains(function)) {
            cost = Math.min(size(first), size(last)) / 10;
        } else if (function.equals("@in")) {
            cost = last instanceof List ? size(last) : 1;
        } else if (function.startsWith("sets.")) {
            cost = size(first) * size(last);
        } else if (function.equals("_+_") && result instanceof List) {
            // Adding one item is how map and filter grow their result, so only the right side is paid for.
            cost = size(last) / 10;
        } else if (function.equals("matches") || function.startsWith("find")) {
            cost = (size(first) / 10 + 1) * (size(arguments.get(1)) / 4);
        } else if (function.equals("join")) {
            cost = Math.max(size(first), size(result)) / 10;
        } else {
            cost = first instanceof List ? size(first) : Math.max(size(first), size(result)) / 10;
        }
        return Math.max(1, cost);
    }

    private static long size(@Nullable Object value) {
        if (value instanceof String text) {
            return text.length();
        } else if (value instanceof CelByteString bytes) {
            return bytes.size();
        } else if (value instanceof List<?> list) {
            return list.size();
        }
        return value instanceof Map<?, ?> map ? map.size() : 1;
    }
}
