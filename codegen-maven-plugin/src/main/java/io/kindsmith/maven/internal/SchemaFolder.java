package io.kindsmith.maven.internal;

import java.nio.file.Path;

/** A folder that an execution reads CRDs and OpenAPI documents from. */
record SchemaFolder(Path directory, Patterns patterns) {
    static final String DEFAULT = "src/main/crds";

    /** Returns whether a schema file at this path would be read. */
    boolean reads(Path file) {
        return file.startsWith(directory) && patterns.matches(ProjectPaths.relative(directory, file));
    }
}
