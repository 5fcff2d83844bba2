package io.kindsmith.runtime.client.internal.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the server's {@code Warning} headers, each text once. Thread-safe. */
public final class Warnings {
    private static final Logger log = LoggerFactory.getLogger("io.kindsmith.runtime.client.ApiClient");

    /** A code, an agent and a quoted text. A proxy may join several into one header. */
    private static final Pattern WARNING = Pattern.compile("(\\d{3}) \\S+ \"((?:[^\"\\\\]++|\\\\.)*+)\"");

    /** A text may hold an object's name, so there is no end to the different ones. */
    private static final int REMEMBERED = 4096;

    private final Set<String> logged = new LinkedHashSet<>();

    Warnings() {}

    /** Logs what is new in the headers of the answer to {@code request}. */
    public void log(Object request, List<String> headers) {
        for (String header : headers) {
            for (Matcher warning = WARNING.matcher(header); warning.find(); ) {
                // The server sends UTF-8, and HTTP clients read each byte of a header as one character.
                String text =
                        new String(warning.group(2).replaceAll("\\\\(.)", "$1").getBytes(ISO_8859_1), UTF_8);
                // Kubernetes uses code 299 alone; the others come from caches.
                if (warning.group(1).equals("299") && isNew(text)) {
                    log.warn("The API server warns of {}: {}", request, text);
                }
            }
        }
    }

    private synchronized boolean isNew(String text) {
        boolean added = logged.add(text);
        if (logged.size() > REMEMBERED) {
            logged.remove(logged.iterator().next());
        }
        return added;
    }
}
