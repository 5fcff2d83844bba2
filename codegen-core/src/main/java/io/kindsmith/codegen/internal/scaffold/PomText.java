package io.kindsmith.codegen.internal.scaffold;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Edits a POM as text, since a model that is written back loses the user's layout. */
final class PomText {

    private static final Pattern COMMENT = Pattern.compile("(?s)<!--.*?-->");
    /** The dependencies in these are not the project's own. */
    private static final Pattern ELSEWHERE =
            Pattern.compile("(?s)<(dependencyManagement|build|profiles|exclusions)\\s*>.*?</\\1\\s*>");

    private static final Pattern DEPENDENCY = Pattern.compile("(?s)<dependency\\s*>.*?</dependency\\s*>");
    private static final Pattern VERSION = Pattern.compile("(?s)<version\\s*>.*?</version\\s*>");

    private PomText() {}

    /** Adds one of Kindsmith's artifacts after the runtime, in its version. It is empty if the runtime is not found. */
    static Optional<String> withDependency(String pom, String artifactId) {
        List<MatchResult> dependencies = DEPENDENCY
                .matcher(blank(ELSEWHERE, blank(COMMENT, pom)))
                .results()
                .toList();
        if (find(dependencies, artifactId).isPresent()) {
            return Optional.of(pom);
        }
        return find(dependencies, "kindsmith-runtime").flatMap(runtime -> {
            Matcher version = VERSION.matcher(runtime.group());
            if (!version.find()) {
                return Optional.empty();
            }
            String indent = indentAt(pom, runtime.start());
            String inner = indentAt(pom, runtime.start() + version.start());
            String added = String.join(
                    Changes.lineEnding(pom),
                    "",
                    indent + "<dependency>",
                    inner + "<groupId>io.kindsmith</groupId>",
                    inner + "<artifactId>" + artifactId + "</artifactId>",
                    inner + version.group(),
                    indent + "</dependency>");
            return Optional.of(pom.substring(0, runtime.end()) + added + pom.substring(runtime.end()));
        });
    }

    private static Optional<MatchResult> find(List<MatchResult> dependencies, String artifactId) {
        Pattern name = Pattern.compile("<artifactId\\s*>\\s*" + artifactId + "\\s*<");
        return dependencies.stream()
                .filter(dependency -> name.matcher(dependency.group()).find())
                .findFirst();
    }

    private static String indentAt(String text, int offset) {
        return text.substring(text.lastIndexOf('\n', offset) + 1, offset).replaceFirst("(?s)\\S.*", "");
    }

    private static String blank(Pattern pattern, String text) {
        return pattern.matcher(text)
                .replaceAll(found -> " ".repeat(found.group().length()));
    }
}
