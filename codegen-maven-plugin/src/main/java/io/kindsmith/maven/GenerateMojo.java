package io.kindsmith.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.internal.workspace.Disk;
import io.kindsmith.codegen.internal.workspace.Generated;
import io.kindsmith.codegen.internal.workspace.Layout;
import io.kindsmith.codegen.internal.workspace.Output;
import io.kindsmith.codegen.internal.workspace.Plan;
import io.kindsmith.codegen.internal.workspace.ServiceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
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
    void run(Inputs inputs, Layout layout, Executions executions) throws IOException, MojoFailureException {
        Faults faults = new Faults();
        executions.claim(layout.packageName(), faults);
        OtherPlugins plugins = new OtherPlugins(project, session.getUserProperties());
        if (inputs.hasSchemas()) {
            plugins.checkCrdGenerator(faults);
        }
        faults.throwIfAny();
        plugins.warnings().forEach(getLog()::warn);

        ProjectResources resources = new ProjectResources(project);
        Disk disk = new Disk(file -> buildContext.refresh(file.toFile()));
        IdeMarkers markers = new IdeMarkers(
                buildContext,
                layout.base(),
                layout.packageName(),
                session.getUserProperties().containsKey("m2e.version"));
        markers.clear();
        Output output = new Output(layout);
        String fingerprint = inputs.fingerprint(generatorJars());
        String report;
        if (output.isCurrent(fingerprint, resources::contains)) {
            report = "Up to date: " + describe(output.unchanged(), layout);
        } else {
            Generated generated = generate(inputs, markers);
            Plan plan = output.plan(generated.sources());
            refuseConflicts(plan, layout);
            Output.Summary summary = output.update(fingerprint, generated, plan, resources::contains, disk);
            report = "Generated " + describe(summary, layout) + ": " + summary.written() + " written, "
                    + summary.deleted() + " deleted";
        }
        mergeServices(layout, resources, disk);
        getLog().info(report + " ("
                + Duration.ofNanos(System.nanoTime() - start).toMillis() + " ms)");
    }

    private static Generated generate(Inputs inputs, IdeMarkers markers) throws IOException, MojoFailureException {
        try {
            return inputs.generate();
        } catch (GenerationException e) {
            markers.show(e.problems());
            throw Faults.failure(e.problems());
        }
    }

    private static void mergeServices(Layout layout, ProjectResources resources, Disk disk) throws IOException {
        StringBuilder usersText = new StringBuilder();
        for (Path file : resources.find(ServiceFile.PATH)) {
            usersText.append(usersText.isEmpty() ? "" : "\n").append(new String(Files.readAllBytes(file), UTF_8));
        }
        if (ServiceFile.merge(layout, usersText.toString(), disk)) {
            resources.takeOver(ServiceFile.PATH);
        }
    }

    private List<Path> generatorJars() {
        return execution.getMojoDescriptor().getPluginDescriptor().getArtifacts().stream()
                .filter(artifact -> artifact.getFile() != null)
                .map(artifact -> path(artifact.getFile()))
                .toList();
    }

    private static String describe(Output.Summary summary, Layout layout) {
        return Faults.count(summary.kinds(), "kind") + " in " + layout.packageName() + ", "
                + Faults.count(summary.files(), "file");
    }
}
