package io.kindsmith.maven;

import io.kindsmith.codegen.BuildModule;
import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.codegen.Report;
import io.kindsmith.codegen.Workspace;
import io.kindsmith.maven.internal.IdeMarkers;
import io.kindsmith.maven.internal.OtherPlugins;
import io.kindsmith.maven.internal.ProjectPaths;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.codehaus.plexus.build.BuildContext;

/**
 * Generates a clientset, listers, informers and deep copies from annotated types, CRDs and OpenAPI documents. It writes
 * only the files that differ, and deletes only files that it generated.
 */
@Mojo(name = "generate", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
public final class GenerateMojo extends GeneratorMojo {
    private final BuildContext buildContext;
    private final long start = System.nanoTime();

    /** Maven calls this. */
    @Inject
    public GenerateMojo(BuildContext buildContext) {
        this.buildContext = buildContext;
    }

    @Override
    void run(GeneratorOptions options, BuildModule module, boolean hasSchemas) throws GenerationException, IOException {
        executions().claim(packageName(), problems);
        OtherPlugins plugins = new OtherPlugins(project, session.getUserProperties());
        if (hasSchemas) {
            plugins.checkCrdGenerator(problems);
        }
        failOnProblems();
        plugins.warnings().forEach(getLog()::warn);

        IdeMarkers markers = new IdeMarkers(
                buildContext,
                ProjectPaths.of(project.getBasedir()),
                packageName(),
                session.getUserProperties().containsKey("m2e.version"));
        markers.clear();
        try {
            Report report = Workspace.generate(options, module);
            report.warnings().forEach(getLog()::warn);
            getLog().info(String.join("\n", report.lines()) + " ("
                    + Duration.ofNanos(System.nanoTime() - start).toMillis() + " ms)");
        } catch (GenerationException e) {
            markers.show(e.problems());
            throw e;
        }
    }

    @Override
    void fileChanged(Path file) {
        buildContext.refresh(file.toFile());
    }
}
