package io.kindsmith.codegen.internal.scaffold;

import io.kindsmith.codegen.internal.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The project that the scaffold writes to. */
public sealed interface Target {

    /** A project that is still to be written. */
    non-sealed interface Fresh extends Target {
        /**
         * Returns the pipeline that the new POM will configure.
         *
         * @param hasModels whether models will be named, which needs a class path that may have to be downloaded
         */
        Pipeline pipeline(String packageName, Map<String, String> groupNames, boolean hasModels) throws IOException;

        /** Returns the versions for the POM, by artifactId. */
        Map<String, String> versions() throws IOException;
    }

    /**
     * A project that was scaffolded earlier.
     *
     * @param crdDirectory gives a folder from which the build would read a CRD file of the given name
     */
    record Existing(Project project, Pipeline pipeline, Function<String, Optional<Path>> crdDirectory)
            implements Target {}
}
