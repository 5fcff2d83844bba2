package io.kindsmith.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The edit that {@code edit-rebuild-time} follows: one more field in the spec of one CRD. */
final class CrdEdit {
    /** What both generators make of the field. */
    static final String GETTER = "getAddedByBenchmark";

    /** A schema's {@code spec}, its lines before {@code properties}, and the indentation of its first field. */
    private static final Pattern SPEC =
            Pattern.compile("(?m)^( +)spec:\\R(?:(?!\\1  properties:)(?:\\1 .*)?\\R)*+\\1  properties:\\R(?=( +))");

    private CrdEdit() {}

    /** Edits the first file, by name, that has a spec in block style. */
    static void addField(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(path -> path.toString().matches(".*\\.ya?ml"))
                    .sorted()
                    .toList()) {
                Matcher spec = SPEC.matcher(Files.readString(file));
                if (spec.find()) {
                    Files.writeString(file, spec.replaceFirst("$0$2addedByBenchmark: {type: string}\n"));
                    return;
                }
            }
        }
        throw new IllegalStateException("No YAML file in " + folder + " has a spec with properties to add a field to");
    }
}
