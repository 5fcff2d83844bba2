package io.kindsmith.codegen.internal.emit.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.yaml.internal.Documents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each folder under {@code cases} has a small, hard CRD and an object of it. Its first line says what is hard. */
class HardCasesTest {
    @TempDir
    Path root;

    @TestFactory
    Stream<DynamicTest> samplesComeBackUnchanged() throws IOException {
        return roundTrips(cases(), true);
    }

    /** The other cases embed no type of Kubernetes', so reuse makes no difference to them. */
    @TestFactory
    Stream<DynamicTest> samplesComeBackUnchangedWithoutReuse() {
        return roundTrips(List.of(Crds.resource("cases/required-empty-list")), false);
    }

    private Stream<DynamicTest> roundTrips(List<Path> cases, boolean reuse) {
        GeneratedProject project = new GeneratedProject(root).options(options -> options.reuseKubernetesTypes(reuse));
        cases.forEach(folder -> project.crd(folder.getFileName() + ".yaml", Crds.read(folder.resolve("crd.yaml"))));
        assertThat(project.generate().sources().keySet())
                .allMatch(path -> path.length() < 150 && path.matches("[\\w/.-]+"));
        RoundTrip roundTrip = new RoundTrip(project);
        return cases.stream()
                .map(folder -> dynamicTest(folder.getFileName().toString(), () -> {
                    Map<?, ?> sample = (Map<?, ?>) Documents.read(Crds.read(folder.resolve("sample.yaml")))
                            .get(0)
                            .toUntyped();
                    roundTrip.assertUnchanged(sample);
                }));
    }

    private static List<Path> cases() throws IOException {
        try (Stream<Path> folders = Files.list(Crds.resource("cases"))) {
            return folders.sorted().toList();
        }
    }
}
