package io.kindsmith.maven;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code <crdSource>}: a folder or a jar to read CRDs and OpenAPI documents from. */
public final class CrdSource {
    @Nullable
    String directory;

    @Nullable
    String artifact;

    List<String> includes = List.of();
    List<String> excludes = List.of();
}
