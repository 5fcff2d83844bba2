package io.kindsmith.runtime.client;

/** What the server does with a written field that the kind does not have, or that is given twice. */
public enum FieldValidation {
    /** Drops the field and says nothing. */
    IGNORE("Ignore"),

    /** Drops the field and sends a warning, which is logged. This is the server's default. */
    WARN("Warn"),

    /** Refuses the write, and names the field. */
    STRICT("Strict");

    private final String parameter;

    FieldValidation(String parameter) {
        this.parameter = parameter;
    }

    String parameter() {
        return parameter;
    }
}
