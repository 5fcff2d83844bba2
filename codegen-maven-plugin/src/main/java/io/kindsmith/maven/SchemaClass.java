package io.kindsmith.maven;

import org.jspecify.annotations.Nullable;

/** A {@code <className>} or an {@code <existingClass>}: the class for a schema path. */
public final class SchemaClass {
    @Nullable
    String path;

    @Nullable
    String name;
}
