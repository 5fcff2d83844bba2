package io.kindsmith.maven.internal;

import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.codegen.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.FileUtils;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * Runs fabric8's CRD generator as the POM configures it, but into a new folder. Its usual output cannot be trusted: it
 * is written only after the compile phase, and keeps the CRDs of types that have been deleted.
 */
public final class CrdGenerator {
    private static final String PLUGIN = "io.fabric8:crd-generator-maven-plugin";
    private static final String OUTPUT = "outputDirectory";

    /** The generator could not be resolved, or has failed. */
    public static final class FailedException extends IOException {
        private static final long serialVersionUID = 1L;

        FailedException(Exception cause) {
            super(PLUGIN + " failed: " + cause.getMessage(), cause);
        }
    }

    private final MavenSession session;
    private final MavenProject project;
    private final LifecycleExecutor lifecycle;
    private final BuildPluginManager plugins;

    public CrdGenerator(
            MavenSession session, MavenProject project, LifecycleExecutor lifecycle, BuildPluginManager plugins) {
        this.session = session;
        this.project = project;
        this.lifecycle = lifecycle;
        this.plugins = plugins;
    }

    /** Returns the CRD files of the annotated types by their paths in the project, if the POM runs the generator. */
    public Map<String, Path> crdFiles() throws GenerationException, IOException {
        Plugin plugin = project.getPlugin(PLUGIN);
        if (plugin == null || project.getPackaging().equals("pom")) {
            return Map.of();
        }
        List<String> tasks = plugin.getExecutions().stream()
                .filter(execution -> execution.getGoals().contains("generate") && !"none".equals(execution.getPhase()))
                .map(PluginExecution::getId)
                .map(id -> PLUGIN + ":" + plugin.getVersion() + ":generate@" + id)
                .toList();
        if (tasks.isEmpty()) {
            return Map.of();
        }
        if (!Dependencies.isCompiled(project)) {
            throw new GenerationException(List.of(Problem.of(
                    "configuration",
                    "NotCompiled",
                    "the CRDs of annotated types are made from their classes, which this build has not compiled: run"
                            + " mvn compile kindsmith:compat")));
        }
        Path folder = folder(project);
        FileUtils.deleteDirectory(folder.toFile());
        for (String task : tasks) {
            run(task, folder);
        }
        Path base = ProjectPaths.of(project.getBasedir());
        return GeneratorOptions.findSchemaFiles(folder).values().stream()
                .collect(Collectors.toMap(file -> ProjectPaths.relative(base, file), file -> file));
    }

    /** Returns where the CRDs are written. They stay there, for findings to point at. */
    static Path folder(MavenProject project) {
        return Path.of(project.getBuild().getDirectory(), "kindsmith-compat");
    }

    private void run(String task, Path folder) throws FailedException {
        try {
            MojoExecution execution = lifecycle
                    .calculateExecutionPlan(session, task)
                    .getMojoExecutions()
                    .get(0);
            Xpp3Dom output = new Xpp3Dom(OUTPUT);
            output.setValue(folder.toString());
            Xpp3Dom configuration = new Xpp3Dom("configuration");
            configuration.addChild(output);
            execution.setConfiguration(Xpp3Dom.mergeXpp3Dom(configuration, execution.getConfiguration()));
            plugins.executeMojo(session, execution);
        } catch (Exception e) { // These two calls declare a dozen exceptions with no other common type.
            throw new FailedException(e);
        }
    }
}
