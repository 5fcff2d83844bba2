package io.kindsmith.codegen.internal.yaml;

import io.kindsmith.codegen.internal.model.Position;
import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Puts a parser's complaint in terms of what the user did. */
final class SyntaxErrors {
    private static final Pattern TEMPLATE_STATEMENT =
            Pattern.compile("\\s*+\\{\\{-?\\s*+(?:(?:if|range|with|include|define|template|toYaml)\\b|/\\*|\\$)");

    private static final Pattern NO_BREAK_SPACE = Pattern.compile("(?:^ *+-?|:)\\xA0");

    private SyntaxErrors() {}

    static Position position(String source, Mark mark) {
        return new Position(source, mark.getLine() + 1, mark.getColumn() + 1);
    }

    static Refusal explain(String source, MarkedYAMLException e) {
        String problem = String.valueOf(e.getProblem());
        String context = String.valueOf(e.getContext());
        Mark mark = e.getProblemMark();
        String message;
        if (problem.contains("(TAB)")) {
            message = "YAML does not allow a tab here: use spaces";
        } else if (problem.contains("cannot start any token")) {
            message = "a value cannot start with this character: put the value in quotes";
        } else if (problem.startsWith("mapping values are not allowed")) {
            message = "a key cannot start here: align it with the keys beside it, or quote a value that holds \": \"";
        } else if (problem.startsWith("could not find expected ':'")) {
            mark = e.getContextMark();
            message = "this line has no key: put \": \" after the key, or indent it further if it continues a value";
        } else if (context.contains("quoted scalar") && problem.startsWith("found unexpected")) {
            mark = e.getContextMark();
            message = "this quote is never closed: add the closing quote";
        } else if (problem.contains("escape")) {
            message = "this is no escape sequence: double the backslash, or use single quotes";
        } else if (context.contains("flow mapping") || context.contains("flow sequence")) {
            message = "the " + (context.contains("mapping") ? "\"{\"" : "\"[\"") + " on line "
                    + (e.getContextMark().getLine() + 1) + " is still open here: add the missing comma or bracket";
        } else if (problem.startsWith("expected <block end>")) {
            message = "this does not fit the block that starts on line "
                    + (e.getContextMark().getLine() + 1) + ": check the indentation and the quotes";
        } else {
            message = "this is not valid YAML (" + problem.replaceAll("\\s+", " ")
                    + "): check the indentation, and quote a value that starts with punctuation";
        }
        return new Refusal(position(source, mark), Refusal.INVALID_YAML, message);
    }

    /**
     * Returns the likelier cause of a syntax error, if the text up to it shows one. Only text that failed to parse is
     * looked at, since descriptions may well quote a template.
     */
    static Refusal diagnose(Refusal error, String text) {
        Position at = error.problem().position();
        Iterator<String> lines = text.lines().iterator();
        for (int number = 1; number <= at.line() && lines.hasNext(); number++) {
            String line = lines.next();
            int braces = line.indexOf("{{");
            if (braces >= 0
                    && (number == at.line()
                            ? isUnquoted(line, braces)
                            : TEMPLATE_STATEMENT.matcher(line).lookingAt())) {
                return new Refusal(
                        new Position(at.source(), number, braces + 1),
                        "HelmTemplate",
                        "this is a template, not YAML: render it with \"helm template --include-crds\" and use the"
                                + " output");
            }
            if (line.startsWith("```")) {
                return new Refusal(
                        new Position(at.source(), number, 1),
                        error.problem().tag(),
                        "this is a Markdown fence: remove it");
            }
            Matcher space = NO_BREAK_SPACE.matcher(line);
            if (number >= at.line() - 1 && space.find()) {
                return new Refusal(
                        new Position(at.source(), number, space.end()),
                        error.problem().tag(),
                        "this is a no-break space, as web pages have: replace it with an ordinary one");
            }
            if (line.startsWith("<<<<<<< ")) {
                return new Refusal(
                        new Position(at.source(), number, 1),
                        "MergeConflict",
                        "the file has a merge conflict: resolve it");
            }
        }
        return error;
    }

    private static boolean isUnquoted(String line, int index) {
        return line.chars().limit(index).filter(c -> c == '"').count() % 2 == 0;
    }
}
