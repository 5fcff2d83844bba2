package io.kindsmith.guard;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One build of Kindsmith: its jars and their dependencies. */
record Version(String name, List<Path> jars) {
    /** The release's source tree, built. It is a cache, so tests only read it. */
    static final Path RELEASE_TREE =
            Path.of(requireNonNull(System.getenv("GUARD_RELEASE"), "GUARD_RELEASE is not set: use release-guard/run"));

    static final Version RELEASE = new Version(
            "release",
            Stream.of("codegen-core/target/dependency", "codegen-core/target", "codegen-maven-plugin/target")
                    .flatMap(folder -> list(RELEASE_TREE.resolve(folder)).stream())
                    .filter(Version::isJar)
                    .toList());

    static final Version TODAY = new Version(
            "today",
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                    .map(Path::of)
                    .filter(Version::isJar)
                    .toList());

    Path jar(String artifactId) {
        List<Path> found = jars.stream()
                .filter(jar -> jar.getFileName().toString().matches(artifactId + "-\\d.*"))
                .toList();
        assertThat(found).as("%s of %s", artifactId, name).hasSize(1);
        return found.get(0);
    }

    /** Returns the jars, followed by {@code more}. */
    List<String> classPath(Path... more) {
        return Stream.concat(jars.stream(), Stream.of(more)).map(Path::toString).toList();
    }

    /** Runs a main class on this version, and returns what it printed. */
    String java(List<Path> classes, String mainClass, List<String> arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                String.join(File.pathSeparator, classPath(classes.toArray(Path[]::new))),
                mainClass));
        command.addAll(arguments);
        return Commands.run(mainClass + " on " + name, Commands.TARGET, command);
    }

    static List<Path> list(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isJar(Path file) {
        return file.toString().endsWith(".jar");
    }
}
