package io.kindsmith.maven;

import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.codegen.Problem;
import io.kindsmith.codegen.Report;
import io.kindsmith.codegen.Scaffolder;
import io.kindsmith.maven.internal.PluginRelease;
import io.kindsmith.maven.internal.ProjectPaths;
import io.kindsmith.maven.internal.ScaffoldedProject;
import io.kindsmith.maven.internal.SchemaFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.ProjectBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Writes a controller or client project into a new folder. Run inside such a project, it adds a kind, a version or
 * webhooks, and names them by the parameters that it shares with generate. It never overwrites a file, and writes nothing unless it can write
 * everything.
 */
@Mojo(name = "scaffold", requiresProject = false, aggregator = true, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class ScaffoldMojo extends InputMojo {

    /** The API group, such as shop.example.com. Inside a project with one group, the default is that group. */
    @Parameter(property = "group")
    @Nullable
    String group;

    /** The kind, such as Bakery. With crd, it picks one of the file's CRDs. It may be one that the project has. */
    @Parameter(property = "kind")
    @Nullable
    String kind;

    /** The API version. The default is v1alpha1, or with crd the stored version. A kind that the project has gets this as a further version. */
    @Parameter(property = "apiVersion")
    @Nullable
    String apiVersion;

    /** The kind's name in URLs. The default is its English plural, in lower case. */
    @Parameter(property = "plural")
    @Nullable
    String plural;

    /** Namespaced, which is the default, or Cluster. */
    @Parameter(property = "scope")
    @Nullable
    String scope;

    /** A YAML or JSON file of CRDs to start from, or a folder of such files, instead of annotated types. */
    @Parameter(property = "crd")
    @Nullable
    String crd;

    /** The admission webhooks to add to the kind: defaulting, validating, or both with a comma between. */
    @Parameter(property = "webhooks")
    @Nullable
    String webhooks;

    /** Either controller, which is the default, or client for a publishable client with no controller. */
    @Parameter(property = "type")
    @Nullable
    String type;

    /** The new project's artifactId and folder. The default is the kind and the type, as in bakery-controller. */
    @Parameter(property = "artifactId")
    @Nullable
    String artifactId;

    /** The new project's groupId. The default is the API group's domain, reversed. */
    @Parameter(property = "groupId")
    @Nullable
    String groupId;

    /** The new project's version. The default is 0.1.0-SNAPSHOT. */
    @Parameter(property = "version")
    @Nullable
    String version;

    /** The new project's Java package. The default is made of the groupId and the artifactId. */
    @Parameter(property = "package", defaultValue = "${packageName}")
    @Nullable
    String javaPackage;

    @Inject
    ProjectBuilder projectBuilder;

    /** Maven calls this. */
    public ScaffoldMojo() {}

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        Path directory = ProjectPaths.of(new File(session.getExecutionRootDirectory()));
        Optional<String> projectType = ScaffoldedProject.typeOf(project);
        PluginRelease release = new PluginRelease(
                session, execution.getMojoDescriptor().getPluginDescriptor(), projectBuilder, repositorySystem);
        try {
            Report report = projectType.isPresent()
                    ? addKind(directory, projectType.get())
                    : Scaffolder.create(request(), directory, release);
            report.warnings().forEach(getLog()::warn);
            report.lines().forEach(getLog()::info);
        } catch (GenerationException e) {
            throw failure(e);
        } catch (IOException e) {
            throw new MojoExecutionException("The scaffold failed, and took back what it had written: " + e, e);
        }
    }

    private Report addKind(Path directory, String projectType) throws GenerationException, IOException {
        try (SchemaFiles schemas = new SchemaFiles(project, dependencies(), problems)) {
            GeneratorOptions.Builder options = options(schemas);
            // A missing or empty folder changes no name, and the new CRD may be the first file in it.
            problems.removeIf(
                    problem -> Set.of("MissingDirectory", "NoSchemaFiles").contains(problem.tag()));
            failOnProblems();
            List<Problem> unread = new ArrayList<>();
            executions().checkCommandLine(unread);
            unread.forEach(problem -> getLog().warn(problem.toString()));
            options.classPath(dependencies().classPath(project).entries());
            return Scaffolder.addTo(
                    request(), directory, new ScaffoldedProject(project, projectType, options.build(), schemas));
        }
    }

    private Map<String, String> request() {
        Map<String, String> options = new HashMap<>();
        BiConsumer<String, @Nullable String> set = (name, value) -> {
            if (value != null && !value.isBlank()) {
                options.put(name, value);
            }
        };
        set.accept("group", group);
        set.accept("kind", kind);
        set.accept("apiVersion", apiVersion);
        set.accept("plural", plural);
        set.accept("scope", scope);
        set.accept("crd", crd);
        set.accept("webhooks", webhooks);
        set.accept("type", type);
        set.accept("artifactId", artifactId);
        set.accept("groupId", groupId);
        set.accept("version", version);
        set.accept("package", session.getUserProperties().getProperty("kindsmith.packageName"));
        set.accept("package", javaPackage);
        return options;
    }
}
