package io.kindsmith.maven;

import io.kindsmith.codegen.BuildModule;
import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.codegen.Report;
import io.kindsmith.codegen.Workspace;
import java.io.IOException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Fails if the Java files in the outputDirectory, or kindsmith.lock, are not what generate would leave, and names the
 * files and the command that fixes them. It writes nothing. For projects that commit generated code.
 */
// Any phase after generate-sources would check files that generate has just repaired.
@Mojo(name = "check", defaultPhase = LifecyclePhase.VALIDATE, threadSafe = true)
public final class CheckMojo extends GeneratorMojo {

    /** Maven calls this. */
    public CheckMojo() {}

    @Override
    void run(GeneratorOptions options, BuildModule module, boolean hasSchemas)
            throws GenerationException, IOException, MojoFailureException {
        Report report = Workspace.check(options, module);
        report.warnings().forEach(getLog()::warn);
        if (!report.passed()) {
            throw new MojoFailureException(String.join("\n", report.lines()) + "\nTo fix this, run: "
                    + executions().generateCommand(packageName()) + "\n");
        }
        report.lines().forEach(getLog()::info);
    }
}
