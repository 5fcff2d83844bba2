package io.kindsmith.maven;

import io.kindsmith.codegen.internal.workspace.Disk;
import io.kindsmith.codegen.internal.workspace.Layout;
import io.kindsmith.codegen.internal.workspace.Marker;
import io.kindsmith.codegen.internal.workspace.Plan;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** The parameters that {@code generate} and {@code check} share. Their comments are the {@code help} goal's text. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public abstract class GeneratorMojo extends AbstractMojo {
    /**
     * The Java package of Clientset, Informers, Scheme and DeepCopy. Each API group and version gets a package below it.
     * The default is the project's groupId, made a legal package name.
     */
    @Parameter(property = "kindsmith.packageName")
    @Nullable
    String packageName;

    /** Where the Java files go. It becomes a source root, and may be a folder that holds your own code too. */
    @Parameter(
            property = "kindsmith.outputDirectory",
            defaultValue = "${project.build.directory}/generated-sources/kindsmith")
    File outputDirectory;

    /**
     * A folder of CRDs and OpenAPI v3 documents: every .yaml, .yml and .json file below it is read. The default is
     * src/main/crds, unless there are crdSources.
     */
    @Parameter(property = "kindsmith.crdDirectory")
    @Nullable
    File crdDirectory;

    /**
     * Folders and jars to read CRDs and OpenAPI v3 documents from. Each crdSource has a directory, or an artifact
     * (groupId:artifactId[:version[:classifier]]) and optionally a directory inside it, and may have includes and
     * excludes with Ant-style patterns. An artifact does not become a dependency of the project.
     */
    @Parameter
    List<CrdSource> crdSources = List.of();

    /**
     * The folders to search for types annotated with GenClient, and for the types they use. The default is the project's
     * source roots. An empty element reads none.
     */
    @Parameter
    @Nullable
    List<File> sourceDirectories;

    /** The encoding of the Java sources that are read. The default is the project's source encoding, or else UTF-8. */
    @Parameter(property = "kindsmith.encoding", defaultValue = "${project.build.sourceEncoding}")
    @Nullable
    String encoding;

    /** Kubernetes' own kinds to generate for, each as apps/v1/Deployment, v1/Pod, apps/v1/* or *. */
    @Parameter(property = "kindsmith.builtIns")
    List<String> builtIns = List.of();

    /** The qualified names of further kinds, annotated or not, in a dependency or a sibling module. */
    @Parameter(property = "kindsmith.kindClasses")
    List<String> kindClasses = List.of();

    /**
     * Keeps only those kinds of the CRDs and OpenAPI documents that match one of these patterns, written as
     * group/version/Kind, where * stands for any text. The default keeps all.
     */
    @Parameter(property = "kindsmith.includeSchemaKinds")
    List<String> includeSchemaKinds = List.of();

    /** Leaves out the kinds that match one of these patterns, wherever they come from. */
    @Parameter(property = "kindsmith.excludeKinds")
    List<String> excludeKinds = List.of();

    /** Whether Kubernetes' own types inside a schema, such as Container or LabelSelector, become fabric8's classes. */
    @Parameter(property = "kindsmith.reuseKubernetesTypes", defaultValue = "true")
    boolean reuseKubernetesTypes;

    /**
     * The short names of API groups, from which their packages and accessors are made. Each groupName has a group, such
     * as cert-manager.io, and a name.
     */
    @Parameter
    List<GroupName> groupNames = List.of();

    /**
     * Pins the names of generated classes. Each className has a path, such as
     * cert-manager.io/v1/Certificate.spec.privateKey, and a simple name.
     */
    @Parameter
    List<SchemaClass> classNames = List.of();

    /** Classes to use instead of generating any. Each existingClass has a path, as in classNames, and a qualified name. */
    @Parameter
    List<SchemaClass> existingClasses = List.of();

    /** The qualified names of classes whose objects a deep copy may share. */
    @Parameter(property = "kindsmith.immutableTypes")
    List<String> immutableTypes = List.of();

    /**
     * Static methods that copy the classes which Kindsmith cannot. Each copier has a type, which is a qualified class
     * name, and a method, such as com.acme.Copiers#copy.
     */
    @Parameter
    List<Copier> copiers = List.of();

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

    GeneratorMojo() {}

    abstract void run(Inputs inputs, Layout layout, Executions executions) throws IOException, MojoFailureException;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        if (skip) {
            getLog().info("Skipped");
        } else {
            try {
                readAndRun();
            } catch (IOException e) {
                throw new MojoExecutionException("Cannot read or write a file: " + e, e);
            } catch (UncheckedIOException e) {
                throw new MojoExecutionException("Cannot read or write a file: " + e.getCause(), e);
            }
        }
        if (outputDirectory.isDirectory()) {
            project.addCompileSourceRoot(path(outputDirectory).toString());
        }
    }

    private void readAndRun() throws IOException, MojoFailureException {
        Faults faults = new Faults();
        Settings settings = Settings.of(this, faults);
        Dependencies dependencies = new Dependencies(session, dependenciesResolver, repositorySystem);
        try (SchemaFiles schemas = new SchemaFiles(project, dependencies, faults)) {
            schemas.add(crdDirectory, crdSources);
            if (project.getPackaging().equals("pom") && schemas.files().isEmpty()) {
                // A parent's configuration is meant for its modules.
                getLog().info("Skipped: the packaging is pom, and there are no CRDs");
                return;
            }
            Executions executions = new Executions(session, project, execution);
            executions.checkCommandLine(faults);
            faults.throwIfAny();
            if (execution.getPlugin().getExecutions().size() <= 1) {
                schemas.unreadDefault().ifPresent(getLog()::warn);
            }

            Path build = path(new File(project.getBuild().getDirectory()));
            Path sources = path(outputDirectory);
            Layout layout = new Layout(
                    path(project.getBasedir()),
                    build,
                    sources,
                    path(new File(project.getBuild().getOutputDirectory())),
                    sourceRoots(project),
                    settings.packageName(),
                    executions.otherPackages(settings.packageName(), !sources.startsWith(build)));
            List<Path> roots = sourceDirectories == null
                    ? layout.sourceRoots()
                    : sourceDirectories.stream().map(GeneratorMojo::path).toList();
            run(
                    new Inputs(settings, layout, roots, schemas.files(), dependencies.classPath(project), getLog()),
                    layout,
                    executions);
        }
    }

    static void refuseConflicts(Plan plan, Layout layout) throws MojoFailureException {
        Faults faults = new Faults();
        for (String path : plan.conflicts()) {
            faults.add(
                    Disk.relative(layout.base(), layout.sources().resolve(path)),
                    "FileInTheWay",
                    "a generated file belongs here, and this one lacks the comment \"" + Marker.LINE
                            + "\": rename or delete it, or choose another packageName");
        }
        faults.throwIfAny();
    }

    static List<Path> sourceRoots(MavenProject project) {
        return project.getCompileSourceRoots().stream()
                .map(root -> path(project.getBasedir()).resolve(root).normalize())
                .toList();
    }

    static Path path(File file) {
        return file.toPath().toAbsolutePath().normalize();
    }
}
