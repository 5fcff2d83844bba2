package io.kindsmith.maven;

import io.kindsmith.codegen.internal.scaffold.Project;
import io.kindsmith.codegen.internal.scaffold.Request;
import io.kindsmith.codegen.internal.scaffold.Request.Option;
import io.kindsmith.codegen.internal.scaffold.Scaffold;
import io.kindsmith.codegen.internal.scaffold.Surroundings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectBuilder;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/**
 * Writes a controller or client project into a new folder. Run inside such a project, it adds a kind. It never
 * overwrites a file, and writes nothing unless it can write everything.
 */
@Mojo(name = "scaffold", requiresProject = false, aggregator = true, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class ScaffoldMojo extends AbstractMojo {

    /** The API group, such as shop.example.com. Inside a project with one group, the default is that group. */
    @Parameter(property = "group")
    @Nullable
    String group;

    /** The kind, such as Bakery. With crd, it picks one of the file's CRDs. */
    @Parameter(property = "kind")
    @Nullable
    String kind;

    /** The API version. The default is v1alpha1, or with crd the stored version. */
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

    /** A YAML or JSON file of CRDs to start from, instead of annotated types. */
    @Parameter(property = "crd")
    @Nullable
    String crd;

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

    /** Inside a project: as for generate, whose configuration it shares. */
    @Parameter(property = "kindsmith.packageName")
    @Nullable
    String packageName;

    /** Inside a project: as for generate, whose configuration it shares. */
    @Parameter(property = "kindsmith.crdDirectory")
    @Nullable
    File crdDirectory;

    /** Inside a project: as for generate, whose configuration it shares. */
    @Parameter(property = "kindsmith.builtIns")
    List<String> builtIns = List.of();

    /** Inside a project: as for generate, whose configuration it shares. */
    @Parameter(property = "kindsmith.kindClasses")
    List<String> kindClasses = List.of();

    /** Inside a project: as for generate, whose configuration it shares. */
    @Parameter(property = "kindsmith.reuseKubernetesTypes", defaultValue = "true")
    boolean reuseKubernetesTypes;

    /** Inside a project: as for generate, whose configuration it shares. */
    @Parameter
    List<GroupName> groupNames = List.of();

    /** Inside a project: as for generate, whose configuration it shares. */
    @Parameter
    List<SchemaClass> classNames = List.of();

    /** Inside a project: as for generate, whose configuration it shares. */
    @Parameter
    List<SchemaClass> existingClasses = List.of();

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    MavenSession session;

    @Parameter(defaultValue = "${plugin}", readonly = true, required = true)
    PluginDescriptor plugin;

    @Inject
    ProjectBuilder projectBuilder;

    @Inject
    ProjectDependenciesResolver dependenciesResolver;

    @Inject
    RepositorySystem repositorySystem;

    /** Maven calls this. */
    public ScaffoldMojo() {}

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        Optional<Surroundings.Existing> existing = existing(session.getCurrentProject());
        Request request = new Request()
                .with(Option.GROUP, group)
                .with(Option.KIND, kind)
                .with(Option.API_VERSION, apiVersion)
                .with(Option.PLURAL, plural)
                .with(Option.SCOPE, scope)
                .with(Option.CRD, crd)
                .with(Option.TYPE, type)
                .with(Option.ARTIFACT_ID, artifactId)
                .with(Option.GROUP_ID, groupId)
                .with(Option.VERSION, version)
                .with(Option.PACKAGE, session.getUserProperties().getProperty("kindsmith.packageName"))
                .with(Option.PACKAGE, javaPackage);
        Scaffold.Outcome outcome;
        try {
            outcome = Scaffold.run(request, new MavenSurroundings(this, existing));
        } catch (IOException e) {
            throw new MojoExecutionException("The scaffold failed, and took back what it had written: " + e, e);
        }
        if (!outcome.problems().isEmpty()) {
            throw Faults.failure(outcome.problems());
        }
        outcome.warnings().forEach(getLog()::warn);
        outcome.report().forEach(getLog()::info);
    }

    /** A scaffolded project says so in a property of its own POM. */
    private Optional<Surroundings.Existing> existing(MavenProject project) {
        String projectType = project.getFile() == null
                ? null
                : project.getOriginalModel().getProperties().getProperty("kindsmith.scaffold");
        if (projectType == null) {
            return Optional.empty();
        }
        Path base = GeneratorMojo.path(project.getBasedir());
        return Optional.of(new Surroundings.Existing(
                new Project(
                        base,
                        !projectType.equals("client"),
                        project.getGroupId(),
                        project.getArtifactId(),
                        project.getVersion(),
                        PackageNames.orDefault(packageName, project.getGroupId())),
                crdDirectory == null ? base.resolve("src/main/crds") : GeneratorMojo.path(crdDirectory),
                builtIns.stream().filter(Objects::nonNull).toList(),
                kindClasses.stream().filter(Objects::nonNull).toList(),
                reuseKubernetesTypes,
                byKey(groupNames, it -> it.group, it -> it.name),
                byKey(classNames, it -> it.path, it -> it.name),
                byKey(existingClasses, it -> it.path, it -> it.name)));
    }

    /** An incomplete entry is for the build to report. */
    private static <T> Map<String, String> byKey(
            List<T> entries, Function<T, @Nullable String> key, Function<T, @Nullable String> value) {
        Map<String, String> map = new HashMap<>();
        entries.stream().filter(Objects::nonNull).forEach(entry -> {
            String from = key.apply(entry);
            String to = value.apply(entry);
            if (from != null && to != null) {
                map.put(from, to);
            }
        });
        return map;
    }
}
