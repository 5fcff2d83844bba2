package io.kindsmith.maven;

import io.kindsmith.codegen.BuildModule;
import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.codegen.Problem;
import io.kindsmith.maven.internal.Dependencies;
import io.kindsmith.maven.internal.Executions;
import io.kindsmith.maven.internal.JacksonVersions;
import io.kindsmith.maven.internal.MavenModule;
import io.kindsmith.maven.internal.OtherPlugins;
import io.kindsmith.maven.internal.Parameters;
import io.kindsmith.maven.internal.ProjectPaths;
import io.kindsmith.maven.internal.SchemaFiles;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** What {@code generate}, {@code check} and {@code lock} share: the parameters of the output, and the first steps. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public abstract class GeneratorMojo extends InputMojo {
    /** Where the Java files go. It becomes a source root, and may be a folder that holds your own code too. */
    @Parameter(
            property = "kindsmith.outputDirectory",
            defaultValue = "${project.build.directory}/generated-sources/kindsmith")
    File outputDirectory;

    /** A licence header for every Java file, as plain text or as a whole comment. */
    @Parameter(property = "kindsmith.header")
    @Nullable
    String header;

    /** A UTF-8 file that holds the licence header. */
    @Parameter(property = "kindsmith.headerFile")
    @Nullable
    File headerFile;

    /** Skips the goal. What was generated earlier is still compiled. */
    @Parameter(property = "kindsmith.skip", defaultValue = "false")
    boolean skip;

    GeneratorMojo() {}

    abstract void run(GeneratorOptions options, BuildModule module, boolean hasSchemas)
            throws GenerationException, IOException, MojoFailureException;

    void fileChanged(Path file) {}

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        if (skip) {
            getLog().info("Skipped");
        } else {
            try {
                readAndRun();
            } catch (GenerationException e) {
                throw failure(explained(e));
            } catch (Dependencies.UnresolvedException e) {
                throw new MojoFailureException(e.getMessage(), e);
            } catch (IOException e) {
                throw new MojoExecutionException("Cannot read or write a file: " + e, e);
            } catch (UncheckedIOException e) {
                throw new MojoExecutionException("Cannot read or write a file: " + e.getCause(), e);
            }
        }
        if (outputDirectory.isDirectory()) {
            project.addCompileSourceRoot(ProjectPaths.of(outputDirectory).toString());
        }
    }

    /** What the generator takes for a syntax error may be valid for the compiler that the project uses. */
    private GenerationException explained(GenerationException e) {
        List<Problem> all = new ArrayList<>(e.problems());
        if (all.stream()
                .anyMatch(it -> it.tag().equals("SyntaxError") && it.source().endsWith(".java"))) {
            new OtherPlugins(project, session.getUserProperties())
                    .explainSyntaxErrors(Runtime.version().feature())
                    .ifPresent(all::add);
        }
        return new GenerationException(all);
    }

    private void readAndRun() throws GenerationException, IOException, MojoFailureException {
        try (SchemaFiles schemas = new SchemaFiles(project, dependencies(), problems)) {
            GeneratorOptions.Builder options =
                    options(schemas).header(new Parameters(problems).header(header, headerFile));
            if (project.getPackaging().equals("pom") && schemas.files().isEmpty()) {
                // A parent's configuration is meant for its modules.
                getLog().info("Skipped: the packaging is pom, and there are no CRDs");
                return;
            }
            Executions executions = executions();
            executions.checkCommandLine(problems);
            failOnProblems();
            schemas.unreadDefault(executions, packageName()).ifPresent(getLog()::warn);

            Dependencies.ClassPath classPath = dependencies().classPath(project);
            if (!classPath.hasRuntime()) {
                getLog().warn("Generated code needs the dependency io.kindsmith:kindsmith-runtime: add it to the POM");
            }
            JacksonVersions.conflict(classPath.versions()).ifPresent(getLog()::warn);
            BuildModule module = new MavenModule(
                    project,
                    execution.getMojoDescriptor().getPluginDescriptor(),
                    executions,
                    packageName(),
                    ProjectPaths.of(outputDirectory),
                    classPath.uncompiled(),
                    this::fileChanged);
            run(
                    options.classPath(classPath.entries()).build(),
                    module,
                    !schemas.files().isEmpty());
        }
    }
}
