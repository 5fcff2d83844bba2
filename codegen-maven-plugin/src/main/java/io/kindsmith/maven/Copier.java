package io.kindsmith.maven;

import org.jspecify.annotations.Nullable;

/** A {@code <copier>}: the static method that copies a class. */
public final class Copier {
    @Nullable
    String type;

    @Nullable
    String method;
}
