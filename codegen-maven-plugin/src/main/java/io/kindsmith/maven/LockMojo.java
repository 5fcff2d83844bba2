package io.kindsmith.maven;

import io.kindsmith.codegen.BuildModule;
import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.codegen.Report;
import io.kindsmith.codegen.Workspace;
import io.kindsmith.maven.internal.GoalRunner;
import java.io.IOException;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Writes kindsmith.lock beside the POM: the Java names and types that generate keeps from then on. If there is one, it
 * accepts the changes that would break callers, and keeps every name that it can. Commit the file.
 */
@Mojo(name = "lock", threadSafe = true)
public final class LockMojo extends GeneratorMojo {
    private final GoalRunner runner;

    /** Maven calls this. */
    @Inject
    public LockMojo(LifecycleExecutor lifecycle, BuildPluginManager plugins) {
        this.runner = new GoalRunner(lifecycle, plugins);
    }

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        List<String> ids = executions().standInsForCommandLine();
        if (session.getProjects().size() > 1
                && project.getPlugin(execution.getPlugin().getKey()) == null) {
            getLog().info("Skipped: this module does not use the plugin");
        } else if (ids.isEmpty()) {
            super.execute();
        } else {
            runner.runAs(ids, execution, session);
        }
    }

    @Override
    void run(GeneratorOptions options, BuildModule module, boolean hasSchemas) throws GenerationException, IOException {
        Report report = Workspace.lock(options, module);
        report.warnings().forEach(getLog()::warn);
        report.lines().forEach(getLog()::info);
    }
}
