package io.kindsmith.maven;

import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.codegen.Problem;
import io.kindsmith.maven.internal.Dependencies;
import io.kindsmith.maven.internal.Executions;
import io.kindsmith.maven.internal.PackageNames;
import io.kindsmith.maven.internal.Parameters;
import io.kindsmith.maven.internal.Patterns;
import io.kindsmith.maven.internal.ProjectPaths;
import io.kindsmith.maven.internal.SchemaFiles;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** The parameters that decide what is generated, for the goals that name classes. Their comments are the help goal's text. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public abstract class InputMojo extends AbstractMojo {
    /**
     * The Java package of Clientset, Informers, Scheme and DeepCopy. Each API group and version gets a package below it.
     * The default is the project's groupId, made a legal package name.
     */
    @Parameter(property = "kindsmith.packageName")
    @Nullable
    String packageName;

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

    /** What is wrong with the configuration. It is gathered, so that a build fails once and says it all. */
    final List<Problem> problems = new ArrayList<>();

    InputMojo() {}

    final String packageName() {
        return PackageNames.orDefault(packageName, project.getGroupId());
    }

    final Dependencies dependencies() {
        return new Dependencies(session, dependenciesResolver, repositorySystem);
    }

    final Executions executions() {
        return new Executions(session, project, execution);
    }

    /** Returns the options but for the class path, which is resolved only once the configuration is known to be valid. */
    final GeneratorOptions.Builder options(SchemaFiles schemas) throws IOException {
        if (crdDirectory != null || crdSources.isEmpty()) {
            schemas.addDirectory(crdDirectory);
        }
        for (CrdSource source : crdSources) {
            schemas.addSource(source.artifact, source.directory, new Patterns(source.includes, source.excludes));
        }
        Parameters read = new Parameters(problems);
        return GeneratorOptions.builder(packageName())
                .baseDirectory(ProjectPaths.of(project.getBasedir()))
                .schemaFiles(schemas.files())
                .sourceRoots(
                        sourceDirectories == null
                                ? ProjectPaths.sourceRoots(project)
                                : read.folders("sourceDirectories", sourceDirectories))
                .encoding(read.charset(encoding))
                .builtIns(Parameters.texts(builtIns))
                .kindClasses(Parameters.texts(kindClasses))
                .includeSchemaKinds(Parameters.texts(includeSchemaKinds))
                .excludeKinds(Parameters.texts(excludeKinds))
                .reuseKubernetesTypes(reuseKubernetesTypes)
                .groupNames(read.map("groupNames", "<group> and <name>", groupNames, it -> it.group, it -> it.name))
                .classNames(read.map("classNames", "<path> and <name>", classNames, it -> it.path, it -> it.name))
                .existingClasses(
                        read.map("existingClasses", "<path> and <name>", existingClasses, it -> it.path, it -> it.name))
                .immutableTypes(Parameters.texts(immutableTypes))
                .copiers(read.map("copiers", "<type> and <method>", copiers, it -> it.type, it -> it.method));
    }

    final void failOnProblems() throws GenerationException {
        if (!problems.isEmpty()) {
            throw new GenerationException(problems);
        }
    }

    /** Has no cause, and gives each problem a line of its own, where an IDE's console finds the position. */
    static MojoFailureException failure(GenerationException e) {
        int count = e.problems().size();
        return new MojoFailureException(
                "found " + count + (count == 1 ? " problem:\n" : " problems:\n") + e.getMessage() + "\n");
    }
}
