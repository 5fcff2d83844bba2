package io.kindsmith.runtime.client;

import java.util.Objects;

/** How to create, update or patch. Immutable: each method returns a changed copy. */
public final class WriteOptions {
    private static final WriteOptions DEFAULTS = new WriteOptions("", false, "");

    private final String fieldManager;
    private final boolean dryRun;
    private final String fieldValidation;

    private WriteOptions(String fieldManager, boolean dryRun, String fieldValidation) {
        this.fieldManager = fieldManager;
        this.dryRun = dryRun;
        this.fieldValidation = fieldValidation;
    }

    /** Returns the options that write for real, under a field manager named after the user agent. */
    public static WriteOptions defaults() {
        return DEFAULTS;
    }

    /** Names the owner of the written fields in {@code managedFields}. */
    public WriteOptions fieldManager(String fieldManager) {
        return new WriteOptions(Objects.requireNonNull(fieldManager, "fieldManager"), dryRun, fieldValidation);
    }

    /** Returns what would be stored, but stores nothing. */
    public WriteOptions dryRun(boolean dryRun) {
        return new WriteOptions(fieldManager, dryRun, fieldValidation);
    }

    /** Sets what the server does with a field that the kind does not have. By default it warns. */
    public WriteOptions fieldValidation(FieldValidation validation) {
        return new WriteOptions(fieldManager, dryRun, validation.parameter());
    }

    boolean isDryRun() {
        return dryRun;
    }

    Url addTo(Url url) {
        return url.with("fieldManager", fieldManager)
                .with("dryRun", dryRun ? "All" : null)
                .with("fieldValidation", fieldValidation);
    }
}
