package io.kindsmith.maven;

import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;

/** Collects what is wrong with a configuration, in the form of the generator's own problems. */
final class Faults {
    private final List<String> lines = new ArrayList<>();

    void add(String place, String tag, String message) {
        lines.add(place + ": [" + tag + "] " + message);
    }

    void throwIfAny() throws MojoFailureException {
        if (!lines.isEmpty()) {
            throw failure(lines);
        }
    }

    /** Has no cause, and gives each problem a line of its own, where an IDE's console finds the position. */
    static MojoFailureException failure(List<?> problems) {
        StringBuilder message = new StringBuilder("found " + count(problems.size(), "problem") + ":\n");
        problems.forEach(problem -> message.append(problem).append('\n'));
        return new MojoFailureException(message.toString());
    }

    static String count(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
