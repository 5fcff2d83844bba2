package io.kindsmith.runtime.internal;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.event.Level;

/**
 * Logs the stack trace of each distinct failure once, and a count with its repeats. Failures are the same if they and
 * their causes have the same classes, HTTP codes and stack frames. Messages are not compared, because they usually name
 * the object. Thread-safe.
 */
public final class FailureLog {
    private static final int REMEMBERED = 256;
    private static final int CAUSES = 10;
    private static final int LINES_PER_PERIOD = 10;
    private static final long PERIOD = Duration.ofSeconds(10).toNanos();

    private static final class Repeats {
        long count;
        long periodStart;
        /** The lines logged in this period. */
        final Set<String> lines = new HashSet<>();
    }

    private final Logger log;
    private final Clock clock;
    /** Guarded by `this`. The least recently seen comes first. */
    private final Map<List<Object>, Repeats> seen = new LinkedHashMap<>(16, 0.75f, true);

    public FailureLog(Logger log, Clock clock) {
        this.log = log;
        this.clock = clock;
    }

    /** Logs the line in any case. It suits a failure that is not retried, where the line is the only record. */
    public synchronized void always(Level level, String line, @Nullable Throwable failure) {
        write(level, line, failure, failure == null ? 1 : count(failure).count);
    }

    /** Logs at most ten different lines for one failure in ten seconds. The others go to the DEBUG level. */
    public synchronized void limited(Level level, String line, Throwable failure) {
        Repeats repeats = count(failure);
        long now = clock.nanoTime();
        if (repeats.count == 1 || now - repeats.periodStart >= PERIOD) {
            repeats.periodStart = now;
            repeats.lines.clear();
        }
        boolean shown = repeats.lines.size() < LINES_PER_PERIOD && repeats.lines.add(line);
        write(shown ? level : Level.DEBUG, line, failure, repeats.count);
    }

    /** Returns a colon and the message on one line, even for an exception whose own methods throw. */
    public static String describe(Throwable cause) {
        try {
            String message = cause.getMessage();
            // The JVM's own messages, such as "Java heap space", say little without their class.
            boolean needsClass = message == null || cause instanceof VirtualMachineError;
            return ": " + String.valueOf(needsClass ? cause : message).replaceAll("\\s*\\R\\s*", " ");
        } catch (RuntimeException | Error unprintable) {
            return ": " + cause.getClass().getName();
        }
    }

    private void write(Level level, String line, @Nullable Throwable failure, long count) {
        if (count == 1) {
            log.atLevel(level).setCause(failure).log("{}", line);
        } else {
            log.atLevel(level).log("{} ({} such failures so far; the first has the stack trace)", line, count);
        }
    }

    private Repeats count(Throwable failure) {
        Repeats repeats = seen.computeIfAbsent(signature(failure), unused -> new Repeats());
        if (seen.size() > REMEMBERED) {
            seen.remove(seen.keySet().iterator().next());
        }
        repeats.count++;
        return repeats;
    }

    private static List<Object> signature(Throwable failure) {
        List<Object> parts = new ArrayList<>();
        for (Throwable cause : Causes.chain(failure).stream().limit(CAUSES).toList()) {
            int code = cause instanceof KubernetesClientException refusal ? refusal.getCode() : 0;
            parts.add(List.of(cause.getClass().getName(), code, Arrays.hashCode(cause.getStackTrace())));
        }
        return parts;
    }
}
