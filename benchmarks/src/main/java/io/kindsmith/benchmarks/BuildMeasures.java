package io.kindsmith.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Times {@code mvn compile} of one folder of CRDs, in a project for each generator. */
final class BuildMeasures {
    private final Properties build = new Properties();
    private final Path folder;

    BuildMeasures(Path folder) throws IOException {
        this.folder = folder;
        try (InputStream in = resource("build.properties")) {
            build.load(in);
        }
    }

    /** Builds {@code smallCrds} first, untimed, so that Maven has fetched all it needs. */
    void run(Report report, Path crds, Path smallCrds, int rounds) throws IOException, InterruptedException {
        Project ours = new Project("kindsmith");
        Project theirs = new Project("java-generator");
        ours.compile("-Dcrds=" + smallCrds);
        theirs.compile("-Dcrds=" + smallCrds);
        Path input = folder.resolve("crds");
        for (int round = 0; round < rounds; round++) {
            for (Project project : round % 2 == 0 ? List.of(ours, theirs) : List.of(theirs, ours)) {
                delete(project.root.resolve("target"));
                copy(crds, input);
                project.builds.add(project.compile("--offline", "-Dcrds=" + input));
                project.rebuilds.add(project.compile("--offline", "-Dcrds=" + input));
                CrdEdit.addField(input);
                project.editRebuilds.add(project.compile("--offline", "-Dcrds=" + input));
                project.checkCompiled(CrdEdit.GETTER);
            }
        }
        report.note(
                "The builds made %d classes with Kindsmith and %d with java-generator",
                ours.classes().size(), theirs.classes().size());
        report.compare("build-time", "s", "fabric8", ours.builds, theirs.builds);
        report.compare("rebuild-time", "s", "fabric8", ours.rebuilds, theirs.rebuilds);
        report.compare("edit-rebuild-time", "s", "fabric8", ours.editRebuilds, theirs.editRebuilds);
    }

    private static InputStream resource(String name) {
        return Objects.requireNonNull(BuildMeasures.class.getResourceAsStream("/" + name), name);
    }

    /** Copies contents only, so that the copies can be edited even if the originals are read-only. */
    private static void copy(Path from, Path to) throws IOException {
        delete(to);
        try (Stream<Path> files = Files.walk(from, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(from.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.write(copy, Files.readAllBytes(file));
            }
        }
    }

    private static void delete(Path tree) throws IOException {
        if (Files.exists(tree)) {
            try (Stream<Path> files = Files.walk(tree)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    private final class Project {
        final Path root;
        final List<Double> builds = new ArrayList<>();
        final List<Double> rebuilds = new ArrayList<>();
        final List<Double> editRebuilds = new ArrayList<>();

        Project(String name) throws IOException {
            root = folder.resolve(name);
            delete(root);
            // An empty .mvn keeps Maven from finding this repository's settings further up.
            Files.createDirectories(root.resolve(".mvn"));
            try (InputStream pom = resource(name + ".xml")) {
                Files.copy(pom, root.resolve("pom.xml"));
            }
        }

        /** Returns the wall-clock seconds. */
        double compile(String... arguments) throws IOException, InterruptedException {
            List<String> command = new ArrayList<>(List.of("mvn", "-B", "compile"));
            command.add("-Dmaven.repo.local=" + build.getProperty("repository"));
            command.add("-Dkindsmith.version=" + build.getProperty("version"));
            command.addAll(List.of(arguments));
            Path log = root.resolve("maven.log");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(root.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            builder.environment().remove("MAVEN_OPTS");
            long start = System.nanoTime();
            Process maven = builder.start();
            try {
                if (!maven.waitFor(15, TimeUnit.MINUTES) || maven.exitValue() != 0) {
                    throw new IllegalStateException("The build in " + root + " failed: see " + log);
                }
            } finally {
                maven.destroyForcibly();
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            if (classes().isEmpty()) {
                throw new IllegalStateException("The build in " + root + " made no class: does the folder hold CRDs?");
            }
            return seconds;
        }

        void checkCompiled(String method) throws IOException {
            for (Path file : classes()) {
                if (Files.readString(file, ISO_8859_1).contains(method)) {
                    return;
                }
            }
            throw new IllegalStateException("The build in " + root + " missed the edit: no class has " + method);
        }

        List<Path> classes() throws IOException {
            try (Stream<Path> files = Files.walk(root.resolve("target"))) {
                return files.filter(file -> file.toString().endsWith(".class")).toList();
            }
        }
    }
}
