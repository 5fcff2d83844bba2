package io.kindsmith.codegen;

import java.util.List;

/** What a task did or found, as text for the build's log. Its wording may change between releases. */
public final class Report {
    private final boolean passed;
    private final List<String> lines;
    private final List<String> warnings;

    Report(boolean passed, List<String> lines, List<String> warnings) {
        this.passed = passed;
        this.lines = List.copyOf(lines);
        this.warnings = List.copyOf(warnings);
    }

    static String count(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** Returns false if a check found a reason to fail the build, which {@link #lines} gives. */
    public boolean passed() {
        return passed;
    }

    /** Returns the result. There is at least one line. */
    public List<String> lines() {
        return lines;
    }

    /** Returns what the user should look at, although it fails nothing. */
    public List<String> warnings() {
        return warnings;
    }
}
