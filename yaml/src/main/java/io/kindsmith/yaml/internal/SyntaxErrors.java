package io.kindsmith.yaml.internal;

import java.util.Iterator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import tools.jackson.core.JacksonException;

/** Puts a parser's complaint in terms of what the user did. */
final class SyntaxErrors {
    private static final Pattern TEMPLATE_STATEMENT =
            Pattern.compile("\\s*+\\{\\{-?\\s*+(?:(?:if|range|with|include|define|template|toYaml)\\b|/\\*|\\$)");

    private static final Pattern NO_BREAK_SPACE = Pattern.compile("(?:^ *+-?|:)\\xA0");

    private SyntaxErrors() {}

    static Location location(String source, Optional<Mark> mark) {
        return new Location(
                source, mark.orElseThrow().getLine() + 1, mark.orElseThrow().getColumn() + 1);
    }

    static DocumentException explain(String source, MarkedYamlEngineException e) {
        String problem = String.valueOf(e.getProblem());
        String context = String.valueOf(e.getContext());
        Optional<Mark> mark = e.getProblemMark();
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
                    + location(source, e.getContextMark()).line()
                    + " is still open here: add the missing comma or bracket";
        } else if (problem.startsWith("expected <block end>")) {
            message = "this does not fit the block that starts on line "
                    + location(source, e.getContextMark()).line() + ": check the indentation and the quotes";
        } else {
            message = "this is not valid YAML (" + problem.replaceAll("\\s+", " ")
                    + "): check the indentation, and quote a value that starts with punctuation";
        }
        return new DocumentException(location(source, mark), DocumentException.INVALID_YAML, message);
    }

    static DocumentException explain(Location location, JacksonException e) {
        String problem = e.getOriginalMessage();
        String message;
        if (problem.startsWith("Unexpected end-of-input")) {
            message = "the JSON stops before its end: fetch or save the whole file again";
        } else if (problem.contains("(non-standard) comment")) {
            message = "JSON has no comments: remove this one";
        } else {
            message = "this is not valid JSON: write " + expected(problem) + " here";
        }
        return new DocumentException(location, DocumentException.INVALID_JSON, message);
    }

    private static String expected(String problem) {
        if (problem.contains("comma to separate") || problem.startsWith("Unexpected close marker")) {
            return problem.contains("Object") ? "\",\" or \"}\"" : "\",\" or \"]\"";
        } else if (problem.contains("double-quote to start")) {
            return "a key in double quotes";
        } else if (problem.contains("colon to separate")) {
            return "\":\"";
        } else if (problem.startsWith("Illegal unquoted character")) {
            return "a closing quote, or an escape such as \\n";
        }
        return problem.contains("character escape") ? "an escape such as \\\\ or \\n" : "a value";
    }

    /**
     * Returns the likelier cause of a syntax error, if the text up to it shows one. Only text that failed to parse is
     * looked at, since descriptions may well quote a template.
     */
    static DocumentException diagnose(DocumentException error, String text) {
        Location at = error.location();
        Iterator<String> lines = text.lines().iterator();
        for (int number = 1; number <= at.line() && lines.hasNext(); number++) {
            String line = lines.next();
            int braces = line.indexOf("{{");
            if (braces >= 0
                    && (number == at.line()
                            ? isUnquoted(line, braces)
                            : TEMPLATE_STATEMENT.matcher(line).lookingAt())) {
                return new DocumentException(
                        new Location(at.source(), number, braces + 1),
                        "HelmTemplate",
                        "this is a template, not YAML: render it with \"helm template --include-crds\" and use the"
                                + " output");
            }
            if (line.startsWith("```")) {
                return new DocumentException(
                        new Location(at.source(), number, 1), error.tag(), "this is a Markdown fence: remove it");
            }
            Matcher space = NO_BREAK_SPACE.matcher(line);
            if (number >= at.line() - 1 && space.find()) {
                return new DocumentException(
                        new Location(at.source(), number, space.end()),
                        error.tag(),
                        "this is a no-break space, as web pages have: replace it with an ordinary one");
            }
            if (line.startsWith("<<<<<<< ")) {
                return new DocumentException(
                        new Location(at.source(), number, 1),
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
