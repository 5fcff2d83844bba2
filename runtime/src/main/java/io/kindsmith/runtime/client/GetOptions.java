package io.kindsmith.runtime.client;

import java.util.Objects;

/** How fresh a read must be. Immutable: each method returns a changed copy. */
public final class GetOptions {
    private static final GetOptions DEFAULTS = new GetOptions("");

    private final String resourceVersion;

    private GetOptions(String resourceVersion) {
        this.resourceVersion = resourceVersion;
    }

    /** Returns the options that read the latest state. */
    public static GetOptions defaults() {
        return DEFAULTS;
    }

    /** Accepts a state at least as new as this version; {@code 0} accepts any. */
    public GetOptions resourceVersion(String resourceVersion) {
        return new GetOptions(Objects.requireNonNull(resourceVersion, "resourceVersion"));
    }

    Url addTo(Url url) {
        return url.with("resourceVersion", resourceVersion);
    }
}
