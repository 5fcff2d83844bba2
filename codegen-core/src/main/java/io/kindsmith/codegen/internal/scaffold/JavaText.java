package io.kindsmith.codegen.internal.scaffold;

import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Searches Java source as text, so that an edit can leave every other byte as it is. */
final class JavaText {

    private static final Pattern NOT_CODE = Pattern.compile(String.join(
            "|",
            "(?s:\"\"\".*?(?<!\\\\)\"\"\")",
            "\"[^\"\\\\\n]*+(?:\\\\.[^\"\\\\\n]*+)*+\"",
            "'\\\\?.'",
            "//[^\r\n]*",
            "(?s:/\\*.*?\\*/)"));
    private static final Pattern WORD =
            Pattern.compile("(?<![.\\p{javaJavaIdentifierPart}])\\p{javaJavaIdentifierPart}+");
    private static final Pattern PACKAGE_OR_IMPORT =
            Pattern.compile("\\b(?:package|import)\\s+([^;]+);[ \t]*(?:\r?\n)?");

    private JavaText() {}

    /** Returns the text with spaces in place of its comments and literals, so that offsets stay the same. */
    static String code(String text) {
        return NOT_CODE.matcher(text)
                .replaceAll(found -> " ".repeat(found.group().length()));
    }

    /** Returns the names in the code that do not follow a dot. */
    static Set<String> words(String text) {
        return WORD.matcher(code(text)).results().map(MatchResult::group).collect(Collectors.toSet());
    }

    /** Adds an import after the last one that sorts before it, or else after the package. */
    static String withImport(String text, String className) {
        List<MatchResult> lines =
                PACKAGE_OR_IMPORT.matcher(code(text)).results().toList();
        if (lines.stream().anyMatch(line -> line.group(1).equals(className))) {
            return text;
        }
        int end = 0;
        for (MatchResult line : lines) {
            if (end == 0 || line.group(1).compareTo(className) < 0) {
                end = line.end();
            }
        }
        return text.substring(0, end) + "import " + className + ";" + Changes.lineEnding(text) + text.substring(end);
    }
}
