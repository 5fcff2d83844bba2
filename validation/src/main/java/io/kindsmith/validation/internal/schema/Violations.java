package io.kindsmith.validation.internal.schema;

import io.kindsmith.validation.Violation;
import io.kindsmith.validation.Violation.Reason;
import io.kindsmith.validation.internal.text.GoText;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes violations in the server's wording. */
public final class Violations {
    private Violations() {}

    public static Violation invalid(String field, @Nullable Object value, String detail) {
        return new Violation(field, Reason.INVALID, "Invalid value: " + GoText.value(value) + ": " + detail);
    }

    public static Violation required(String field, String detail) {
        return new Violation(field, Reason.REQUIRED, "Required value" + (detail.isEmpty() ? "" : ": " + detail));
    }

    public static Violation forbidden(String field, String detail) {
        return new Violation(field, Reason.FORBIDDEN, "Forbidden: " + detail);
    }

    public static Violation duplicate(String field, @Nullable Object value) {
        return new Violation(field, Reason.DUPLICATE, "Duplicate value: " + GoText.value(value));
    }

    static Violation typeInvalid(String field, String value, String detail) {
        return new Violation(
                field, Reason.TYPE_INVALID, invalid(field, value, detail).message());
    }

    static Violation notSupported(String field, @Nullable Object value, List<@Nullable Object> supported) {
        return new Violation(
                field,
                Reason.NOT_SUPPORTED,
                "Unsupported value: " + GoText.value(value) + ": supported values: "
                        + supported.stream()
                                .map(each -> GoText.quote(each instanceof String text ? text : GoText.json(each)))
                                .collect(Collectors.joining(", ")));
    }

    static Violation tooLong(String field, long max) {
        return new Violation(
                field, Reason.TOO_LONG, "Too long: may not be more than " + max + (max == 1 ? " byte" : " bytes"));
    }

    static Violation tooMany(String field, int size, long max) {
        return new Violation(
                field,
                Reason.TOO_MANY,
                "Too many: " + size + ": must have at most " + max + (max == 1 ? " item" : " items"));
    }
}
