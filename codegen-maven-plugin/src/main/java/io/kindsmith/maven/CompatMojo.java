package io.kindsmith.maven;

import io.kindsmith.codegen.CompatCheck;
import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.Problem;
import io.kindsmith.codegen.Report;
import io.kindsmith.maven.internal.Baseline;
import io.kindsmith.maven.internal.CrdGenerator;
import io.kindsmith.maven.internal.Dependencies;
import io.kindsmith.maven.internal.Executions;
import io.kindsmith.maven.internal.Parameters;
import io.kindsmith.maven.internal.Patterns;
import io.kindsmith.maven.internal.ProjectResources;
import io.kindsmith.maven.internal.SchemaFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/**
 * Compares the project's CRDs, from files or from annotated types, with an earlier release's. It fails on a change that
 * breaks stored objects or existing clients, and warns of one that may. Run it as mvn compile kindsmith:compat.
 */
// The dependencies are resolved for fabric8's CRD generator, which this goal runs.
@Mojo(
        name = "compat",
        defaultPhase = LifecyclePhase.VERIFY,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class CompatMojo extends AbstractMojo {
    /** The earlier release: a folder of its CRDs, or the groupId:artifactId:version of a jar that holds them. */
    @Parameter(property = "kindsmith.baseline")
    @Nullable
    String baseline;

    /** The findings that neither fail nor warn, each copied from the goal's message. */
    @Parameter(property = "kindsmith.acceptedFindings")
    List<String> acceptedFindings = List.of();

    /**
     * A folder of the project's CRDs, besides those that the generate goal reads. The default is src/main/crds, unless
     * there are crdSources or the POM runs generate.
     */
    @Parameter(property = "kindsmith.crdDirectory")
    @Nullable
    File crdDirectory;

    /** Folders and jars with the project's CRDs, as for the generate goal, besides those that it reads. */
    @Parameter
    List<CrdSource> crdSources = List.of();

    /** Skips the goal. */
    @Parameter(property = "kindsmith.skip", defaultValue = "false")
    boolean skip;

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    MavenProject project;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    MavenSession session;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    MojoExecution execution;

    @Inject
    ProjectDependenciesResolver dependenciesResolver;

    @Inject
    RepositorySystem repositorySystem;

    @Inject
    LifecycleExecutor lifecycle;

    @Inject
    BuildPluginManager plugins;

    /** Maven calls this. */
    public CompatMojo() {}

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        if (skip) {
            getLog().info("Skipped");
            return;
        }
        try {
            readAndCompare();
        } catch (GenerationException e) {
            throw InputMojo.failure(e);
        } catch (CrdGenerator.FailedException e) {
            throw new MojoFailureException(e.getMessage(), e);
        } catch (IOException e) {
            throw new MojoExecutionException("Cannot read or write a file: " + e, e);
        }
    }

    private void readAndCompare() throws GenerationException, IOException, MojoFailureException {
        List<Problem> problems = new ArrayList<>();
        Dependencies dependencies = new Dependencies(session, dependenciesResolver, repositorySystem);
        Path top = Path.of(session.getExecutionRootDirectory());
        try (SchemaFiles schemas = new SchemaFiles(project, dependencies, problems);
                Baseline earlier = new Baseline(project, top, repositorySystem, session.getRepositorySession())) {
            addSchemaFiles(schemas);
            if (project.getPackaging().equals("pom") && schemas.files().isEmpty()) {
                // A parent's configuration is meant for its modules.
                getLog().info("Skipped: the packaging is pom, and there are no CRDs");
                return;
            }
            if (!problems.isEmpty()) {
                // The plugin's own configuration has been read for this goal and for generate.
                Set<String> seen = new HashSet<>();
                problems.removeIf(problem -> !seen.add(problem.toString()));
                throw new GenerationException(problems);
            }
            Map<String, Path> resources = new ProjectResources(project).crdFiles();
            CompatCheck check = CompatCheck.create();
            check.addCrds(schemas.files());
            check.addCrds(resources);
            check.addCrds(new CrdGenerator(session, project, lifecycle, plugins).crdFiles());
            if (check.hasCrds()) {
                List<Path> own = new ArrayList<>(schemas.files().values());
                own.addAll(resources.values());
                show(check.compareWith(earlier.open(baseline, own), Parameters.texts(acceptedFindings)));
            } else {
                noCrds();
            }
        }
    }

    /** A goal on the command line sees no execution's own configuration, so that is looked up. */
    private void addSchemaFiles(SchemaFiles schemas) throws IOException {
        boolean isGenerating = new Executions(session, project, execution).addGeneratedFrom(schemas);
        if (crdDirectory != null || (crdSources.isEmpty() && !isGenerating)) {
            schemas.addDirectory(crdDirectory);
        }
        for (CrdSource source : crdSources) {
            schemas.addSource(source.artifact, source.directory, new Patterns(source.includes, source.excludes));
        }
    }

    private void noCrds() throws GenerationException {
        if (execution.getSource() == MojoExecution.Source.CLI
                && session.getProjects().size() > 1) {
            getLog().warn("Skipped: this module has no CRDs");
            return;
        }
        throw new GenerationException(
                List.of(
                        Problem.of(
                                "configuration",
                                "NoCrds",
                                "the project has no CRD to compare: put CRDs in the crdDirectory (src/main/crds by default), or add"
                                        + " io.fabric8:crd-generator-maven-plugin, whose generate goal writes those of annotated types")));
    }

    private void show(Report report) throws MojoFailureException {
        report.warnings().forEach(getLog()::warn);
        if (!report.passed()) {
            throw new MojoFailureException(String.join("\n", report.lines())
                    + "\nTo accept a change, copy its <finding> line into the plugin's <acceptedFindings>.\n");
        }
        report.lines().forEach(getLog()::info);
    }
}
