package io.kindsmith.codegen.internal.lock;

import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import java.util.List;

/** Where remarks on the lines of a lock go. */
record Findings(Problems problems, List<String> warnings) {

    static Position at(int line) {
        return new Position(LockFile.NAME, line, 0);
    }

    void invalid(int line, String message) {
        problems.add(at(line), "InvalidLockName", message);
    }

    void warn(int line, String message) {
        warnings.add(at(line) + ": " + message);
    }
}
