package io.kindsmith.maven.internal;

import io.kindsmith.codegen.Problem;
import java.io.File;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts the values that Maven injects into those that the generator takes, and reports what is wrong with them. */
public final class Parameters {
    private final List<Problem> problems;

    public Parameters(List<Problem> problems) {
        this.problems = problems;
    }

    public List<Path> folders(String parameter, List<File> folders) {
        List<Path> paths = new ArrayList<>();
        for (File folder : folders) {
            if (folder != null && folder.isDirectory()) {
                paths.add(ProjectPaths.of(folder));
            } else {
                problems.add(Problem.of(parameter, "MissingDirectory", "there is no folder " + folder));
            }
        }
        return paths;
    }

    /** Maven gives null for an empty element, and leaves the spaces in {@code -Dname="a, b"}. */
    public static List<String> texts(List<String> values) {
        return values.stream()
                .filter(Objects::nonNull)
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    /** Turns a list of elements with two children, which {@code parts} names, into a map. */
    public <T> Map<String, String> map(
            String parameter,
            String parts,
            List<T> entries,
            Function<T, @Nullable String> keyOf,
            Function<T, @Nullable String> valueOf) {
        Map<String, String> map = new TreeMap<>();
        for (int i = 0; i < entries.size(); i++) {
            String key = keyOf.apply(entries.get(i));
            String value = valueOf.apply(entries.get(i));
            if (key == null || value == null) {
                problems.add(Problem.of(parameter, "IncompleteSetting", "entry " + (i + 1) + " needs both " + parts));
            } else if (!map.computeIfAbsent(key, absent -> value).equals(value)) {
                problems.add(Problem.of(
                        parameter,
                        "DuplicateSetting",
                        key + " is given both " + map.get(key) + " and " + value + ": remove one"));
            }
        }
        return map;
    }

    public Charset charset(@Nullable String name) {
        try {
            return name == null ? StandardCharsets.UTF_8 : Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            problems.add(Problem.of("encoding", "UnknownEncoding", "Java knows no encoding \"" + name + "\""));
            return StandardCharsets.UTF_8;
        }
    }

    public String header(@Nullable String text, @Nullable File file) throws IOException {
        if (file == null) {
            return text == null ? "" : withoutPomIndent(text);
        }
        if (text != null) {
            problems.add(Problem.of("header", "DuplicateSetting", "there is a headerFile too: remove one"));
        } else if (!file.isFile()) {
            problems.add(Problem.of("headerFile", "MissingFile", "there is no file " + file));
        } else {
            try {
                return Files.readString(file.toPath());
            } catch (CharacterCodingException e) {
                problems.add(Problem.of("headerFile", "UnknownEncoding", file + " is not UTF-8: convert it"));
            }
        }
        return "";
    }

    /** Maven trims an element's text, so only the lines after the first still have the POM's indentation. */
    static String withoutPomIndent(String text) {
        int second = text.indexOf('\n') + 1;
        String rest = text.substring(second).stripIndent();
        boolean isStarredBlock = second > 0 && text.startsWith("/*") && rest.startsWith("*");
        return text.substring(0, second) + (isStarredBlock ? rest.indent(1).stripTrailing() : rest);
    }
}
