package io.kindsmith.maven.internal;

import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;

/** Runs a goal with the configuration of other executions, as {@code mvn kindsmith:GOAL@ID} would. */
public record GoalRunner(LifecycleExecutor lifecycle, BuildPluginManager plugins) {

    public void runAs(List<String> ids, MojoExecution current, MavenSession session)
            throws MojoExecutionException, MojoFailureException {
        String goal = current.getPlugin().getKey() + ":" + current.getVersion() + ":" + current.getGoal();
        String[] tasks = ids.stream().map(id -> goal + "@" + id).toArray(String[]::new);
        try {
            for (MojoExecution execution :
                    lifecycle.calculateExecutionPlan(session, tasks).getMojoExecutions()) {
                plugins.executeMojo(session, execution);
            }
        } catch (MojoExecutionException | MojoFailureException | RuntimeException e) {
            throw e;
        } catch (Exception e) {
            // Maven declares twelve more, all of which mean that it could not set the goal up.
            throw new MojoExecutionException("Cannot run " + String.join(" ", tasks) + ": " + e.getMessage(), e);
        }
    }
}
