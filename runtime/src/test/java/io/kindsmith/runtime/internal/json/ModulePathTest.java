package io.kindsmith.runtime.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.testkit.KubernetesExtension;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A named module, compiled and run with fabric8's Jackson alone. The tests' own class path has both. */
class ModulePathTest {
    private static final Path SOURCES = Path.of("src/test/resources/modular");

    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded();

    @TempDir
    Path folder;

    @Test
    void anOpenPackageWorksAndAClosedOneIsNamed() throws Exception {
        String modules = modulePath();
        Path classes = folder.resolve("classes");
        List<String> arguments = new ArrayList<>(
                List.of("-Xlint:classfile", "-Werror", "-proc:none", "-p", modules, "-d", classes.toString()));
        try (Stream<Path> files = Files.walk(SOURCES)) {
            files.filter(Files::isRegularFile).forEach(file -> arguments.add(file.toString()));
        }
        tool("javac", arguments.toArray(String[]::new));

        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "--module-path=" + classes + File.pathSeparator + modules,
                        "--add-modules=ALL-MODULE-PATH",
                        "--module=demo/demo.Main",
                        kubernetes.url().toString(),
                        kubernetes.namespace())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }

        String remedy = ".*Add this line to the module-info.java of demo: opens demo.";
        assertThat(Files.readAllLines(output))
                .contains(
                        "create opened: a",
                        "list opened: true true",
                        "public members: {\"text\":\"a\"}",
                        "fabric8 reads: class demo.opened.Note")
                .anyMatch(line -> line.matches("create closed: " + remedy + "closed;"))
                .anyMatch(line -> line.matches("list closed: " + remedy + "closed;.* synced=false"))
                .anyMatch(line -> line.matches("hidden method: " + remedy + "exported;"))
                .anyMatch(line -> line.startsWith("fabric8 writes: ")
                        && line.contains("\"tone\":\"loud\"")
                        && line.contains("\"nodes\":{\"nodeSelectorTerms\":[]}"));
    }

    private String modulePath() {
        // A jar with no module-info is named after its file.
        Path runtime = folder.resolve("io.kindsmith.runtime.jar");
        tool("jar", "--create", "--no-compress", "--file", runtime.toString(), "-C", "target/classes", ".");
        String jackson = UsersMappers.onFabric8Seven() ? "jackson-.*-2\\." : "jackson-(annotations|.*-3\\.)";
        List<String> jars = new ArrayList<>(List.of(runtime.toString()));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            String name = Path.of(entry).getFileName().toString();
            if (name.matches(
                    "(kubernetes-(?!httpclient-vertx)|zjsonpatch|snakeyaml|slf4j-api|jspecify|" + jackson + ").*")) {
                jars.add(entry);
            }
        }
        return String.join(File.pathSeparator, jars);
    }

    private static void tool(String name, String... arguments) {
        StringWriter log = new StringWriter();
        PrintWriter out = new PrintWriter(log);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(out, out, arguments))
                .withFailMessage(log::toString)
                .isZero();
    }
}
