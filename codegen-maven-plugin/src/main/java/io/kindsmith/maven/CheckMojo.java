package io.kindsmith.maven;

import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.internal.workspace.Disk;
import io.kindsmith.codegen.internal.workspace.Generated;
import io.kindsmith.codegen.internal.workspace.Layout;
import io.kindsmith.codegen.internal.workspace.Output;
import io.kindsmith.codegen.internal.workspace.Plan;
import java.io.IOException;
import java.util.Locale;
import java.util.SortedMap;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Fails if the Java files in the outputDirectory are not those that generate would leave there, and names the files and
 * the command that fixes them. It writes nothing. For projects that commit generated code.
 */
// Any phase after generate-sources would check files that generate has just repaired.
@Mojo(name = "check", defaultPhase = LifecyclePhase.VALIDATE, threadSafe = true)
public final class CheckMojo extends GeneratorMojo {

    /** Maven calls this. */
    public CheckMojo() {}

    @Override
    void run(Inputs inputs, Layout layout, Executions executions) throws IOException, MojoFailureException {
        Generated generated;
        try {
            generated = inputs.generate();
        } catch (GenerationException e) {
            throw Faults.failure(e.problems());
        }
        Plan plan = new Output(layout).plan(generated.sources());
        refuseConflicts(plan, layout);
        SortedMap<String, Plan.Difference> differences = plan.differences();
        if (!differences.isEmpty()) {
            StringBuilder message = new StringBuilder(Faults.count(differences.size(), "generated file"));
            message.append(differences.size() == 1 ? " is stale:\n" : " are stale:\n");
            differences.forEach((path, difference) -> message.append(String.format(
                    Locale.ROOT,
                    "  %-8s %s%n",
                    difference.name().toLowerCase(Locale.ROOT),
                    Disk.relative(layout.base(), layout.sources().resolve(path)))));
            throw new MojoFailureException(
                    message + "To fix this, run: " + executions.generateCommand(layout.packageName()) + "\n");
        }
        getLog().info("Up to date: " + Faults.count(generated.kinds(), "kind") + " in " + layout.packageName() + ", "
                + Faults.count(generated.sources().size(), "Java file"));
    }
}
