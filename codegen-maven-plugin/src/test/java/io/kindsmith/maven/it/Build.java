package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** A finished Maven run. */
public record Build(int exitCode, String log) {

    /** Asserts that it succeeded, and returns its log. */
    public String succeeded() {
        assertThat(exitCode).as("exit code of%n%s", log).isZero();
        return log;
    }

    /** Asserts that it failed with no stack trace, and returns its log. */
    public String failed() {
        assertThat(exitCode).as("exit code of%n%s", log).isNotZero();
        assertThat(log).doesNotContainPattern("(?m)^\\s+at \\S+ ?\\(");
        return log;
    }

    /** Returns the lines that the plugin logged in its first execution. */
    public List<String> pluginLines() {
        return log.lines()
                .dropWhile(line -> !line.contains("--- kindsmith"))
                .skip(1)
                .takeWhile(line -> !line.strip().equals("[INFO]") && !line.contains("---"))
                .toList();
    }
}
