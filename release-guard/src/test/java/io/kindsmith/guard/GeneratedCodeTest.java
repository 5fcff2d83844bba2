package io.kindsmith.guard;

import static io.kindsmith.guard.Version.RELEASE;
import static io.kindsmith.guard.Version.RELEASE_TREE;
import static io.kindsmith.guard.Version.TODAY;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.codehaus.plexus.util.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Both versions generate from the inputs of the release's own tests, and from the folders given to the guard. */
class GeneratedCodeTest {
    /** The annotated types import {@code DeepCopy} from here. */
    static final String ANNOTATED_PACKAGE = "com.acme";

    private static final Path RESOURCES = RELEASE_TREE.resolve("codegen-core/src/test/resources");
    private static final Path SCHEMAS = RESOURCES.resolve("io/kindsmith/codegen/internal");
    private static final Path ANNOTATED = Commands.TARGET.resolve("annotated");
    private static final Path GUARD_CLASSES = Commands.TARGET.resolve("test-classes");
    /** The annotated types import a helper from here. */
    private static final Path RELEASE_TEST_CLASSES = RELEASE_TREE.resolve("codegen-core/target/test-classes");

    /** By the package that is generated from them. */
    private static final Map<String, Path> inputs = new TreeMap<>();

    private static final Map<String, Path> samples = new TreeMap<>();
    private static Path releasedClasses;

    @BeforeAll
    static void generateWithTheRelease() throws Exception {
        for (String folder : List.of("kinds", "shapes")) {
            FileUtils.copyDirectoryStructure(
                    RESOURCES.resolve("annotated/" + folder).toFile(),
                    ANNOTATED.resolve("com/acme/" + folder).toFile());
        }
        inputs.put(ANNOTATED_PACKAGE, ANNOTATED);
        inputs.put("openapi.tree", SCHEMAS.resolve("pojo/tree-openapi.yaml"));
        inputs.put("openapi.orchard", SCHEMAS.resolve("schema/orchard.yaml"));
        for (Path folder : Version.list(SCHEMAS.resolve("pojo/cases"))) {
            String packageName = "cases." + folder.getFileName().toString().replace('-', '_');
            inputs.put(packageName, folder.resolve("crd.yaml"));
            samples.put(packageName, folder.resolve("sample.yaml"));
        }
        List<String> folders = System.getenv("GUARD_CRD_FOLDERS").lines().toList();
        for (int i = 0; i < folders.size(); i++) {
            inputs.put("folder" + (i + 1), Path.of(folders.get(i)));
        }
        releasedClasses = generateAndCompile(RELEASE);
    }

    @Test
    void everyClassAndMemberIsStillGenerated() throws Exception {
        assertThat(Japicmp.breaks(releasedClasses, generateAndCompile(TODAY)))
                .as("breaks in generated code")
                .isEmpty();
    }

    @Test
    void modelsCompiledByTheReleaseReadCopyAndWriteTheSameObjects() throws Exception {
        List<String> released = decode(RELEASE);
        assertThat(released).hasSizeGreaterThanOrEqualTo(samples.size());
        List<String> today = decode(TODAY);
        assertThat(today).hasSameSizeAs(released);
        for (int i = 0; i < today.size(); i++) {
            assertThat(today.get(i)).isEqualTo(released.get(i));
        }
    }

    private static List<String> decode(Version runtime) throws Exception {
        return runtime.java(List.of(GUARD_CLASSES, releasedClasses), Decode.class.getName(), arguments(samples))
                .lines()
                .filter(line -> line.startsWith("cases."))
                .toList();
    }

    private static Path generateAndCompile(Version version) throws Exception {
        Path sources = Commands.TARGET.resolve(version.name() + "/sources");
        Path classes = Commands.TARGET.resolve(version.name() + "/classes");
        List<String> generate = new ArrayList<>(List.of(sources.toString()));
        generate.addAll(arguments(inputs));
        version.java(List.of(GUARD_CLASSES, RELEASE_TEST_CLASSES), Generate.class.getName(), generate);

        String classPath = String.join(File.pathSeparator, version.classPath(RELEASE_TEST_CLASSES));
        List<String> javac = new ArrayList<>(List.of(
                "--release", "17", "-encoding", "UTF-8", "-proc:none", "-cp", classPath, "-d", classes.toString()));
        javac.addAll(javaFiles(sources));
        javac.addAll(javaFiles(ANNOTATED));
        Commands.tool("javac", javac);
        return classes;
    }

    private static List<String> javaFiles(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.map(Path::toString)
                    .filter(file -> file.endsWith(".java"))
                    .toList();
        }
    }

    private static List<String> arguments(Map<String, Path> byPackage) {
        return byPackage.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .toList();
    }
}
