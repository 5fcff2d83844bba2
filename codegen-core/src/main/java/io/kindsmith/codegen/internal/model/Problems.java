package io.kindsmith.codegen.internal.model;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers everything that is wrong with the input, so that a run fails once and says it all. */
public final class Problems {
    /**
     * One fault in the input.
     *
     * @param tag a stable, searchable name such as {@code ArrayWithoutItems}
     * @param message the cause and the remedy
     */
    public record Entry(Position position, String tag, String message) {
        @Override
        public String toString() {
            return position + ": [" + tag + "] " + message;
        }
    }

    private final Set<Entry> entries = new LinkedHashSet<>();

    public void add(Position position, String tag, String message) {
        entries.add(new Entry(position, tag, message));
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    /** Returns the problems in the order of their positions. */
    public List<Entry> entries() {
        return entries.stream().sorted(Comparator.comparing(Entry::position)).toList();
    }
}
