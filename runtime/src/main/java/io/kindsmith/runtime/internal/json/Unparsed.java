package io.kindsmith.runtime.internal.json;

import org.jspecify.annotations.Nullable;

/** The content of a {@code fieldsV1} that can be written without being parsed first. */
public interface Unparsed {
    /** Returns the JSON that it was read from, or null if it may have changed since. */
    @Nullable
    String json();
}
