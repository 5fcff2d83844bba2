package io.kindsmith.codegen;

import java.util.List;
import java.util.stream.Collectors;

/** The input is at fault. The message lists every problem, one a line, and needs no stack trace. */
public final class GenerationException extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient List<Problem> problems;

    GenerationException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")), null, false, false);
        this.problems = List.copyOf(problems);
    }

    /** Returns the problems, in the order of their files and lines. */
    public List<Problem> problems() {
        return problems;
    }
}
