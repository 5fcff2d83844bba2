package io.kindsmith.codegen.internal.yaml;

import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;

/** A fault after which the rest of a file cannot be read. It never leaves this package. */
final class Refusal extends RuntimeException {
    static final String INVALID_YAML = "InvalidYaml";
    static final String INVALID_JSON = "InvalidJson";

    private static final long serialVersionUID = 1;

    private final transient Problems.Entry problem;

    Refusal(Position position, String tag, String message) {
        super(message, null, false, false);
        this.problem = new Problems.Entry(position, tag, message);
    }

    Problems.Entry problem() {
        return problem;
    }

    /** Whether the text is malformed, as opposed to over a limit. */
    boolean isSyntax() {
        return problem.tag().equals(INVALID_YAML) || problem.tag().equals(INVALID_JSON);
    }
}
