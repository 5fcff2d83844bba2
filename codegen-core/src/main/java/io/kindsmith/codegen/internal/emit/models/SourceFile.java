package io.kindsmith.codegen.internal.emit.models;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.kindsmith.codegen.internal.model.Marker;
import io.kindsmith.codegen.internal.model.OutputFile;
import java.util.List;

/**
 * The text of one model, written once from top to bottom. Models are nearly all of the generated code, and JavaPoet,
 * which prints the rest, takes several times as long over them.
 *
 * <p>In a template, {@code $1} to {@code $9} stand for the arguments, and {@code $Name} for that class of {@link
 * Types}. {@link Imports} spells every type. Arguments are never searched for placeholders, so users' text goes there.
 */
final class SourceFile {
    private static final int WIDTH = 110;
    private static final String INDENT = "    ";

    private final ClassName owner;
    private final Imports imports;
    private final StringBuilder body = new StringBuilder();
    private String margin = "";
    private boolean afterMember;

    SourceFile(ClassName owner, Imports imports) {
        this.owner = owner;
        this.imports = imports;
    }

    /** Writes a Javadoc comment for the next member. The text must be {@link Docs}' or our own. */
    void javadoc(String text) {
        startMember();
        String lines = text.stripTrailing();
        if (lines.length() <= WIDTH && lines.indexOf('\n') < 0) {
            body.append(margin).append("/** ").append(lines).append(" */\n");
        } else {
            write(margin, "/**");
            write(margin + " * ", lines);
            write(margin, " */");
        }
    }

    /** Writes an annotation for the next member. */
    void annotation(String template, Object... arguments) {
        startMember();
        line(template, arguments);
    }

    /** Writes whole members, with a blank line after the one before. */
    void member(String template, Object... arguments) {
        startMember();
        line(template, arguments);
        afterMember = true;
    }

    /** Starts a class or a method, whose first line ends in a brace. */
    void open(String template, Object... arguments) {
        startMember();
        line(template, arguments);
        margin += INDENT;
    }

    void line(String template, Object... arguments) {
        write(margin, format(template, arguments));
    }

    /** Writes the items with commas between them, over as many lines as they need. */
    void list(String before, List<String> items, String after) {
        int lineStart = body.length();
        body.append(margin).append(format(before));
        String separator = "";
        for (String item : items) {
            if (!separator.isEmpty() && body.length() - lineStart + item.length() > WIDTH) {
                lineStart = body.append(",\n").length();
                separator = margin + INDENT + INDENT;
            }
            body.append(separator).append(item);
            separator = ", ";
        }
        body.append(after).append('\n');
    }

    void close() {
        margin = margin.substring(INDENT.length());
        write(margin, "}");
        afterMember = true;
    }

    /** Fills in a template, for use as an argument of another. */
    String format(String template, Object... arguments) {
        StringBuilder text = new StringBuilder(template.length() + 64);
        int done = 0;
        for (int dollar = template.indexOf('$'); dollar >= 0; dollar = template.indexOf('$', done)) {
            text.append(template.substring(done, dollar));
            done = dollar + 2;
            Object value;
            if (Character.isDigit(template.charAt(dollar + 1))) {
                value = arguments[template.charAt(dollar + 1) - '1'];
            } else {
                while (done < template.length() && Character.isLetter(template.charAt(done))) {
                    done++;
                }
                value = Types.named(template.substring(dollar + 1, done));
            }
            text.append(value instanceof TypeName type ? imports.spell(type) : value);
        }
        return text.append(template.substring(done)).toString();
    }

    OutputFile finish() {
        String header = Marker.LINE + "\npackage " + owner.packageName() + ";\n\n" + imports.declarations() + "\n";
        return OutputFile.of(owner.packageName(), owner.simpleName(), header + body);
    }

    private void startMember() {
        if (afterMember) {
            body.append('\n');
        }
        afterMember = false;
    }

    private void write(String prefix, String lines) {
        int start = 0;
        while (start < lines.length()) {
            int lineFeed = lines.indexOf('\n', start);
            int end = lineFeed < 0 ? lines.length() : lineFeed;
            body.append(end == start ? prefix.stripTrailing() : prefix)
                    .append(lines.substring(start, end))
                    .append('\n');
            start = end + 1;
        }
    }
}
