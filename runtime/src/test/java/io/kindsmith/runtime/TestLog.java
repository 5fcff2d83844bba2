package io.kindsmith.runtime;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Reads what has been logged since its creation, from the file that the POM sends the tests' log to. */
public final class TestLog {
    private final File file = new File(System.getProperty("org.slf4j.simpleLogger.logFile"));
    private final long start;

    public TestLog() {
        // The first use of the logger empties the file.
        LoggerFactory.getILoggerFactory();
        start = file.length();
    }

    public List<String> linesWith(String text) {
        try (InputStream in = new FileInputStream(file)) {
            in.skipNBytes(start);
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> line.contains(text))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
