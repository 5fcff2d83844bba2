package io.kindsmith.codegen.internal.model;

import java.util.Comparator;

/**
 * A place in the user's input.
 *
 * @param source a path relative to the project, with forward slashes, or the name of a setting
 * @param line counted from 1; 0 when there is none
 * @param column counted from 1; 0 when there is none
 */
public record Position(String source, int line, int column) implements Comparable<Position> {
    private static final Comparator<Position> ORDER = Comparator.comparing(Position::source)
            .thenComparingInt(Position::line)
            .thenComparingInt(Position::column);

    /** Returns the position of a whole file or a setting. */
    public static Position of(String source) {
        return new Position(source, 0, 0);
    }

    @Override
    public int compareTo(Position other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return source + (line > 0 ? ":" + line : "") + (line > 0 && column > 0 ? ":" + column : "");
    }
}
