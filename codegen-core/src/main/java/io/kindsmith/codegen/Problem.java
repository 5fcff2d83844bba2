package io.kindsmith.codegen;

import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;

/** One fault in the generator's input. */
public final class Problem {
    private final Problems.Entry entry;

    Problem(Problems.Entry entry) {
        this.entry = entry;
    }

    /** Returns a problem with a whole file or a setting, for a build tool to report in the same form. */
    public static Problem of(String source, String tag, String message) {
        return new Problem(new Problems.Entry(Position.of(source), tag, message));
    }

    /** Returns the file, relative to the base directory, or the name of the setting at fault. */
    public String source() {
        return entry.position().source();
    }

    /** Returns the line, counted from 1, or 0 if there is none. */
    public int line() {
        return entry.position().line();
    }

    /** Returns the column, counted from 1, or 0 if there is none. */
    public int column() {
        return entry.position().column();
    }

    /** Returns a stable name for this kind of fault, such as {@code ArrayWithoutItems}. */
    public String tag() {
        return entry.tag();
    }

    /** Returns the cause and the remedy. */
    public String message() {
        return entry.message();
    }

    /** Returns {@code file:line:column: [Tag] message}. */
    @Override
    public String toString() {
        return entry.toString();
    }
}
