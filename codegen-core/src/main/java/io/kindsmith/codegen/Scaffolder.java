package io.kindsmith.codegen;

import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.pipeline.Pipeline;
import io.kindsmith.codegen.internal.scaffold.Project;
import io.kindsmith.codegen.internal.scaffold.Request;
import io.kindsmith.codegen.internal.scaffold.Scaffold;
import io.kindsmith.codegen.internal.scaffold.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes a Maven project for a controller or a client, or adds kinds, versions and webhooks to one. It never overwrites a file, and if a write
 * fails it takes back the earlier ones.
 *
 * <p>Options go by the names that the {@code scaffold} goal gives them, such as {@code group}, {@code kind} and
 * {@code crd}. A blank value counts as none, and an unknown name is reported as a problem.
 */
public final class Scaffolder {

    /** The release of Kindsmith that a new project will depend on. It is asked only once the options are valid. */
    public interface Release {
        /** Returns the compile class path of {@code kindsmith-runtime}. */
        List<Path> runtimeClassPath() throws IOException;

        /**
         * Returns versions by artifactId: of {@code kindsmith-maven-plugin}, of {@code micrometer-registry-prometheus}, and
         * of every dependency and plugin that this release's {@code kindsmith-parent} manages.
         */
        Map<String, String> versions() throws IOException;
    }

    /** A project that was scaffolded earlier, as its build describes it now. */
    public interface ExistingProject {
        /** Returns whether it is a controller, and not a client jar. */
        boolean isController();

        /** Returns the project's groupId. */
        String groupId();

        /** Returns the project's artifactId. */
        String artifactId();

        /** Returns the project's version. */
        String version();

        /** Returns the options that its code is generated with. Their base directory is the project's folder. */
        GeneratorOptions options();

        /** Returns a folder from which the build would read a CRD file of this name, if there is one. */
        Optional<Path> crdDirectory(String fileName);
    }

    private Scaffolder() {}

    /**
     * Writes a new project into a folder below {@code directory}, from where a relative {@code crd} is also found.
     *
     * @throws GenerationException with every problem found; nothing has been written
     */
    public static Report create(Map<String, String> options, Path directory, Release release)
            throws GenerationException, IOException {
        return run(options, directory, new Target.Fresh() {
            @Override
            public Pipeline pipeline(String packageName, Map<String, String> groupNames, boolean hasModels)
                    throws IOException {
                return GeneratorOptions.builder(packageName)
                        .groupNames(groupNames)
                        .build()
                        .pipeline(hasModels ? release.runtimeClassPath() : List.of());
            }

            @Override
            public Map<String, String> versions() throws IOException {
                return release.versions();
            }
        });
    }

    /**
     * Adds kinds, or a version or webhooks of one, under the names that the project's build will generate.
     *
     * @param directory from where a relative {@code crd} is found
     * @throws GenerationException with every problem found; nothing has been written
     */
    public static Report addTo(Map<String, String> options, Path directory, ExistingProject existing)
            throws GenerationException, IOException {
        GeneratorOptions settings = existing.options();
        Project project = new Project(
                settings.baseDirectory.toAbsolutePath().normalize(),
                existing.isController(),
                existing.groupId(),
                existing.artifactId(),
                existing.version(),
                settings.packageName);
        return run(
                options,
                directory,
                new Target.Existing(project, settings.pipeline(settings.classPath), existing::crdDirectory));
    }

    private static Report run(Map<String, String> options, Path directory, Target target)
            throws GenerationException, IOException {
        Problems problems = new Problems();
        Scaffold.Outcome outcome = Scaffold.run(new Request(options, problems), directory, target);
        GenerationException.throwIfAny(problems);
        return new Report(true, outcome.report(), outcome.warnings());
    }
}
