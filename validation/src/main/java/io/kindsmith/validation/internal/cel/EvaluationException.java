package io.kindsmith.validation.internal.cel;

import dev.cel.runtime.CelEvaluationException;
import java.util.NoSuchElementException;

/** An expression ended without a value. The message is in the server's words where we know them. */
final class EvaluationException extends Exception {
    private static final long serialVersionUID = 1;

    enum Kind {
        RULE_BUDGET,
        OBJECT_BUDGET,
        NO_OVERLOAD,
        OTHER
    }

    final Kind kind;

    EvaluationException(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    static EvaluationException from(CelEvaluationException e) {
        String text = String.valueOf((e.getCause() == null ? e : e.getCause()).getMessage())
                .replaceFirst("^evaluation error[^:]*(:\\d+)?: ", "");
        return switch (e.getErrorCode()) {
            case OVERLOAD_NOT_FOUND -> new EvaluationException(Kind.NO_OVERLOAD, text);
            case ATTRIBUTE_NOT_FOUND ->
                other("no such key: " + text.replaceFirst("(?s)^key '(.*)' is not present in map\\.$", "$1"));
            case INDEX_OUT_OF_BOUNDS -> other(text.replace("Index out", "index out"));
            case DIVIDE_BY_ZERO -> other("division by zero");
            case NUMERIC_OVERFLOW -> other("integer overflow");
            default -> other(e.getCause() instanceof NoSuchElementException ? "optional.none() dereference" : text);
        };
    }

    private static EvaluationException other(String message) {
        return new EvaluationException(Kind.OTHER, message);
    }
}
