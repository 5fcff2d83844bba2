package io.kindsmith.codegen;

import io.kindsmith.codegen.internal.model.Problems;
import java.util.List;
import java.util.stream.Collectors;

/** The input is at fault. The message lists every problem, one a line, and needs no stack trace. */
public final class GenerationException extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient List<Problem> problems;

    /** Makes a failure of the problems that a build tool found in its own configuration: one or more. */
    public GenerationException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")), null, false, false);
        if (problems.isEmpty()) {
            throw new IllegalArgumentException("a failure needs at least one problem");
        }
        this.problems = List.copyOf(problems);
    }

    static void throwIfAny(Problems problems) throws GenerationException {
        if (!problems.isEmpty()) {
            throw new GenerationException(
                    problems.entries().stream().map(Problem::new).toList());
        }
    }

    /** Returns the problems. The generator's own are in the order of their files and lines. */
    public List<Problem> problems() {
        return problems;
    }
}
