package io.kindsmith.codegen.internal.scaffold;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the scaffold needs to know of the place where it runs, and of the build tool. */
public interface Surroundings {

    /** Returns the folder in which the goal was run. */
    Path directory();

    /** Returns the scaffolded project in that folder, if there is one. */
    Optional<Existing> existing();

    /** Returns the project's compile class path, or for a new project the runtime's. */
    List<Path> classPath() throws IOException;

    /** Returns the versions that Kindsmith itself was built with, by artifactId. */
    Map<String, String> versions() throws IOException;

    /** A scaffolded project, with those of the generator's settings that decide names. */
    record Existing(
            Project project,
            Path crdDirectory,
            List<String> builtIns,
            List<String> kindClasses,
            boolean reuseKubernetesTypes,
            Map<String, String> groupNames,
            Map<String, String> classNames,
            Map<String, String> existingClasses) {}
}
