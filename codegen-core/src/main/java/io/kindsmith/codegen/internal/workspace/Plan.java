package io.kindsmith.codegen.internal.workspace;

import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** How the output folder differs from what was generated. Paths are relative to the folder. */
public final class Plan {
    /** What is wrong with a file. */
    public enum Difference {
        /** It is generated, and not there. */
        MISSING,
        /** It has other content than was generated. */
        CHANGED,
        /** It is no longer generated. */
        OBSOLETE
    }

    final SortedMap<String, Difference> differences = new TreeMap<>();
    final SortedSet<String> conflicts = new TreeSet<>();
    /** Of each generated file, as it will be on disk. */
    final SortedMap<String, String> checksums = new TreeMap<>();

    final SortedMap<String, String> sources;

    Plan(Map<String, String> sources) {
        this.sources = new TreeMap<>(sources);
    }

    /** Returns the files to write or delete. */
    public SortedMap<String, Difference> differences() {
        return new TreeMap<>(differences);
    }

    /** Returns the user's files that lie where a generated one belongs. */
    public SortedSet<String> conflicts() {
        return new TreeSet<>(conflicts);
    }
}
