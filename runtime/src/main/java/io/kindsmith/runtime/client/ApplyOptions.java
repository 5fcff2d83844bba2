package io.kindsmith.runtime.client;

/** How to apply. Immutable: each method returns a changed copy. */
public final class ApplyOptions {
    private final WriteOptions write;
    private final boolean force;

    private ApplyOptions(WriteOptions write, boolean force) {
        this.write = write;
        this.force = force;
    }

    /** Returns the options that apply as this field manager, which every apply needs. */
    public static ApplyOptions fieldManager(String fieldManager) {
        if (fieldManager.isBlank()) {
            throw new IllegalArgumentException("An apply needs a field manager, such as your controller's name");
        }
        return new ApplyOptions(WriteOptions.defaults().fieldManager(fieldManager), false);
    }

    /** Takes over fields that other managers own, instead of failing with a conflict. */
    public ApplyOptions force(boolean force) {
        return new ApplyOptions(write, force);
    }

    /** Returns what would be stored, but stores nothing. */
    public ApplyOptions dryRun(boolean dryRun) {
        return new ApplyOptions(write.dryRun(dryRun), force);
    }

    /**
     * Sets what the server does with a field that is given twice. In an apply it refuses a field that the kind does not
     * have, whatever is set here.
     */
    public ApplyOptions fieldValidation(FieldValidation validation) {
        return new ApplyOptions(write.fieldValidation(validation), force);
    }

    boolean isDryRun() {
        return write.isDryRun();
    }

    Url addTo(Url url) {
        return write.addTo(url).with("force", force ? true : null);
    }
}
