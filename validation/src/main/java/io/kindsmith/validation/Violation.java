package io.kindsmith.validation;

/**
 * One reason why the API server would refuse an object: a cause in its 422 answer.
 *
 * @param field the path of the value, such as {@code spec.ports[0].name}; empty where the server names no field
 * @param reason the kind of fault
 * @param message the server's wording, such as {@code Invalid value: 11: spec.replicas in body should be less than or
 *     equal to 10}
 */
public record Violation(String field, Reason reason, String message) {

    /** The kinds of fault that the server tells apart. */
    public enum Reason {
        INVALID("FieldValueInvalid"),
        REQUIRED("FieldValueRequired"),
        FORBIDDEN("FieldValueForbidden"),
        DUPLICATE("FieldValueDuplicate"),
        NOT_SUPPORTED("FieldValueNotSupported"),
        TOO_LONG("FieldValueTooLong"),
        TOO_MANY("FieldValueTooMany"),
        TYPE_INVALID("FieldValueTypeInvalid");

        private final String value;

        Reason(String value) {
            this.value = value;
        }

        /** Returns the name that a Status gives this reason, such as {@code FieldValueInvalid}. */
        public String value() {
            return value;
        }
    }

    /** Returns the field and the message, as kubectl shows them. */
    @Override
    public String toString() {
        return field.isEmpty() ? message : field + ": " + message;
    }
}
