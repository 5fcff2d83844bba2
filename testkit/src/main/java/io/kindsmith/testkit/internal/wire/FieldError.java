package io.kindsmith.testkit.internal.wire;

import io.kindsmith.validation.Violation;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** One cause of an Invalid Status. */
public record FieldError(String reason, String field, String message) {
    public static FieldError of(Violation violation) {
        // Go prints a path that is not set as <nil>.
        String field = violation.field().isEmpty() ? "<nil>" : violation.field();
        return new FieldError(violation.reason().value(), field, violation.message());
    }

    public static FieldError required(String field, String detail) {
        return new FieldError("FieldValueRequired", field, "Required value" + (detail.isEmpty() ? "" : ": " + detail));
    }

    public static FieldError invalid(String field, JsonNode value, String detail) {
        return new FieldError(
                "FieldValueInvalid",
                field,
                "Invalid value: " + (value.isMissingNode() ? "null" : value) + ": " + detail);
    }

    public static FieldError invalid(String field, String value, String detail) {
        return invalid(field, StringNode.valueOf(value), detail);
    }

    public static FieldError forbidden(String field, String detail) {
        return new FieldError("FieldValueForbidden", field, "Forbidden: " + detail);
    }

    public static FieldError duplicate(String field, JsonNode value) {
        return new FieldError("FieldValueDuplicate", field, "Duplicate value: " + value);
    }

    public static FieldError unsupported(String field, JsonNode value, List<String> supported) {
        return new FieldError(
                "FieldValueNotSupported",
                field,
                "Unsupported value: " + value + ": supported values: "
                        + supported.stream().map(Json::quote).collect(Collectors.joining(", ")));
    }
}
