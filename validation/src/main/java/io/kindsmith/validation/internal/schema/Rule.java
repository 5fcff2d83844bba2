package io.kindsmith.validation.internal.schema;

import org.jspecify.annotations.Nullable;

/** An item of {@code x-kubernetes-validations}. What it leaves out is empty. */
public record Rule(
        String rule,
        String message,
        String messageExpression,
        String reason,
        String fieldPath,
        boolean optionalOldSelf) {

    static Rule of(@Nullable Object tree) {
        return new Rule(
                Trees.text(tree, "rule"),
                Trees.text(tree, "message"),
                Trees.text(tree, "messageExpression"),
                Trees.text(tree, "reason"),
                Trees.text(tree, "fieldPath"),
                Trees.flag(tree, "optionalOldSelf"));
    }

    /** What an error calls this rule. */
    public String label() {
        return (message.isEmpty() ? rule : message).strip();
    }
}
