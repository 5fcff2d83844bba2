package io.kindsmith.runtime.client.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.runtime.time.Clock;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Measures the requests to one server under client-go's names and labels, so that its dashboards work. */
public final class RequestMetrics {
    private static final Logger log = LoggerFactory.getLogger(RequestMetrics.class);

    /** The code of a try that got no answer. */
    public static final String NO_ANSWER = "<error>";

    private final Metrics metrics;
    private final String host;
    private final Clock clock;
    private final AtomicBoolean warned = new AtomicBoolean();

    // A registry's look-up costs more than the measurement.
    private final Map<String, Metrics.Counter> counters = new ConcurrentHashMap<>();
    private final Map<String, Metrics.Timer> timers = new ConcurrentHashMap<>();
    private final Map<String, Metrics.Sizes> sizes = new ConcurrentHashMap<>();

    public RequestMetrics(Metrics metrics, URL server, Clock clock) {
        this.metrics = metrics;
        this.host = server.getHost() + (server.getPort() < 0 ? "" : ":" + server.getPort());
        this.clock = clock;
    }

    /** Counts one try, and every one after a request's first as a retry too. */
    public void tried(String method, String code, boolean retry) {
        guarded(() -> {
            count("rest_client_requests_total", "method", method, code);
            if (retry) {
                count("rest_client_request_retries_total", "verb", method, code);
            }
        });
    }

    public void throttled(String method, Duration wait) {
        guarded(() -> time("rest_client_rate_limiter_duration_seconds", method, wait));
    }

    /** Begins to measure a request, from before its first try to the end of its answer. */
    public Measurement begin(String method, @Nullable String body) {
        guarded(() -> size("rest_client_request_size_bytes", method, body == null ? 0 : body.getBytes(UTF_8).length));
        return new Measurement(method);
    }

    /** Used by the one thread that makes the request. */
    public final class Measurement {
        private final String method;
        private final long start = clock.nanoTime();
        private long received;
        private boolean ended;

        private Measurement(String method) {
            this.method = method;
        }

        /** Returns the answer's body, whose close ends the measurement. */
        public InputStream until(InputStream body) {
            return new FilterInputStream(body) {
                @Override
                public int read() throws IOException {
                    int next = in.read();
                    received += next < 0 ? 0 : 1;
                    return next;
                }

                @Override
                public int read(byte[] into, int offset, int length) throws IOException {
                    int count = in.read(into, offset, length);
                    received += Math.max(0, count);
                    return count;
                }

                @Override
                public void close() throws IOException {
                    if (end()) {
                        guarded(() -> size("rest_client_response_size_bytes", method, received));
                    }
                    in.close();
                }
            };
        }

        /** Returns false if it had ended before. */
        public boolean end() {
            if (ended) {
                return false;
            }
            ended = true;
            Duration taken = Duration.ofNanos(clock.nanoTime() - start);
            guarded(() -> time("rest_client_request_duration_seconds", method, taken));
            return true;
        }
    }

    private void count(String name, String methodLabel, String method, String code) {
        Function<String, Metrics.Counter> create =
                key -> metrics.counter(name, Map.of("code", code, methodLabel, method, "host", host));
        counters.computeIfAbsent(name + method + code, create).increment();
    }

    private void time(String name, String method, Duration duration) {
        timers.computeIfAbsent(name + method, key -> metrics.timer(name, labels(method)))
                .record(duration);
    }

    private void size(String name, String method, long bytes) {
        sizes.computeIfAbsent(name + method, key -> metrics.sizes(name, labels(method)))
                .record(bytes);
    }

    private Map<String, String> labels(String method) {
        return Map.of("verb", method, "host", host);
    }

    /** A registry that throws must not lose the answer to a write that was made. */
    private void guarded(Runnable measure) {
        if (metrics.equals(Metrics.none())) {
            return;
        }
        try {
            measure.run();
        } catch (RuntimeException | LinkageError e) {
            if (!warned.getAndSet(true)) {
                log.warn("Cannot measure the requests to {}", host, e);
            }
        }
    }
}
