package io.kindsmith.runtime.client.internal.kubeconfig;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.kindsmith.runtime.client.internal.http.Renewal;
import io.kindsmith.runtime.internal.concurrent.Threads;
import io.kindsmith.runtime.time.Clock;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts the user's credential on each request, and gets another when it expires or the server answers 401. It takes the
 * place of fabric8's interceptor, whose refresh also reads environment variables. Thread-safe.
 */
final class Credentials implements Interceptor {
    private static final Logger log = LoggerFactory.getLogger(Credentials.class);

    /** The kubelet replaces a token at least two minutes before it expires. */
    private static final Duration REREAD_FILES = Duration.ofMinutes(1);

    /** A credential may come already expired by our clock. It is tried all the same, and not fetched for each request. */
    private static final Duration SHORTEST_USE = Duration.ofSeconds(1);

    private record Cached(Credential credential, Instant due) {}

    private final CredentialSource source;
    private final Clock clock;

    /** What each of fabric8's own requests was sent with, so that many refusals of one credential cause one renewal. */
    private final Map<BasicBuilder, Cached> sent = Collections.synchronizedMap(new WeakHashMap<>());

    private volatile Cached cached;

    /** The last one that was started. Guarded by {@code this}. */
    private @Nullable CompletableFuture<Cached> renewal;

    Credentials(CredentialSource source, Clock clock) throws InterruptedException {
        this.source = source;
        this.clock = clock;
        this.cached = cache(source.fetch());
    }

    /** Renews the credential if it is due. The renewal goes on when the timeout has passed. */
    Renewal renewIfDue(Duration timeout) throws IOException {
        Cached used = fresh(timeout);
        return limit -> !await(renew(used), limit).credential().looksTheSameAs(used.credential());
    }

    /** Returns the credential that was fetched last. It never blocks. */
    Credential latest() {
        return cached.credential();
    }

    /** Returns the bearer token to send now, if there is one. */
    @Nullable
    String token() {
        String header = fresh().credential().authorization();
        return header != null && header.startsWith(Credential.BEARER)
                ? header.substring(Credential.BEARER.length())
                : null;
    }

    @Override
    public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
        Cached used = fresh();
        if (tags.getTag(Renewal.ByCaller.class) == null) {
            sent.put(builder, used);
        }
        if (used.credential().authorization() != null) {
            builder.setHeader("Authorization", used.credential().authorization());
        }
    }

    /** A result of true makes fabric8 send the request once more. */
    @Override
    public CompletableFuture<Boolean> afterFailure(BasicBuilder builder, HttpResponse<?> response, RequestTags tags) {
        Cached refused = sent.get(builder);
        if (response.code() != 401 || refused == null) {
            return CompletableFuture.completedFuture(false);
        }
        return renew(refused)
                .thenApply(renewed -> renewed.credential().authorization())
                .whenComplete((header, failure) -> {
                    if (failure != null && response.body() instanceof AsyncBody unread) {
                        unread.cancel();
                    }
                })
                .thenApply(header -> {
                    boolean changed = header != null
                            && !header.equals(refused.credential().authorization());
                    if (changed) {
                        builder.setHeader("Authorization", header);
                    }
                    return changed;
                });
    }

    private Cached fresh(Duration timeout) throws IOException {
        Cached now = cached;
        return clock.now().isBefore(now.due()) ? now : await(renew(now), timeout);
    }

    private static Cached await(CompletableFuture<Cached> renewal, Duration timeout) throws IOException {
        try {
            return renewal.get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new IOException("cannot renew the credentials: " + cause.getMessage(), cause);
        } catch (TimeoutException e) {
            throw new IOException("the credentials were not renewed in time");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }

    /** For fabric8's callers, which have no timeout here. A plugin has a limit of its own. */
    private Cached fresh() {
        try {
            return fresh(ChronoUnit.FOREVER.getDuration());
        } catch (IOException e) {
            throw new KubeconfigException(String.valueOf(e.getMessage()));
        }
    }

    /** All who ask at the same time share one run of the source, and its failure. It is on a thread of its own. */
    @SuppressWarnings("ReferenceEquality") // A renewal may give an equal credential, and still counts.
    private synchronized CompletableFuture<Cached> renew(Cached stale) {
        if (cached != stale) {
            return CompletableFuture.completedFuture(cached);
        }
        if (renewal == null || renewal.isDone()) {
            renewal = CompletableFuture.supplyAsync(
                    () -> {
                        Cached renewed = cache(fetchOrKeep(stale.credential()));
                        cached = renewed;
                        return renewed;
                    },
                    task -> Threads.daemon("credentials", task).start());
        }
        return renewal;
    }

    /** A file may be missing or half written while it is rotated, and what it held is probably still good. */
    private Credential fetchOrKeep(Credential last) {
        try {
            Credential fetched = source.fetch();
            if (fetched.isAnonymous() && !last.isAnonymous()) {
                throw new KubeconfigException("the kubeconfig's user no longer has any credentials");
            }
            return fetched;
        } catch (KubeconfigException e) {
            if (last.expiry() != null) {
                throw e;
            }
            log.warn("Keeping the earlier credentials: {}", e.getMessage());
            return last;
        } catch (InterruptedException e) {
            throw new CompletionException(e);
        }
    }

    private Cached cache(Credential credential) {
        Instant now = clock.now();
        Instant due = Objects.requireNonNullElse(credential.expiry(), now.plus(REREAD_FILES));
        return new Cached(credential, Collections.max(List.of(due, now.plus(SHORTEST_USE))));
    }
}
