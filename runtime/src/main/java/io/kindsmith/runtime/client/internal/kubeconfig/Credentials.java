package io.kindsmith.runtime.client.internal.kubeconfig;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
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

    private record Cached(Credential credential, Instant due) {}

    private final CredentialSource source;
    private final Clock clock;

    /** What each request was sent with, so that many refusals of one credential cause one renewal. */
    private final Map<BasicBuilder, Cached> sent = Collections.synchronizedMap(new WeakHashMap<>());

    /** Held while the source is in use, which may take as long as a login. */
    private final Lock renewing = new ReentrantLock();

    private volatile Cached cached;

    Credentials(CredentialSource source, Clock clock) throws InterruptedException {
        this.source = source;
        this.clock = clock;
        this.cached = cache(source.fetch());
    }

    /** Returns the credential to send now, and blocks if it must first be renewed. */
    Credential current() {
        return fresh().credential();
    }

    /** Returns the credential that was fetched last. It never blocks. */
    Credential latest() {
        return cached.credential();
    }

    /** Returns the bearer token to send now, if there is one. */
    @Nullable
    String token() {
        String header = current().authorization();
        return header != null && header.startsWith(Credential.BEARER)
                ? header.substring(Credential.BEARER.length())
                : null;
    }

    @Override
    public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
        Cached used = fresh();
        sent.put(builder, used);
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
        // This may be an event loop, which must not wait for a plugin.
        return CompletableFuture.supplyAsync(() -> renew(refused).credential().authorization(), Daemons::start)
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

    private Cached fresh() {
        Cached now = cached;
        return clock.now().isBefore(now.due()) ? now : renew(now);
    }

    @SuppressWarnings("ReferenceEquality") // A renewal may give an equal credential, and still counts.
    private Cached renew(Cached stale) {
        try {
            renewing.lockInterruptibly();
            try {
                if (cached == stale) {
                    cached = cache(fetchOrKeep(stale.credential()));
                }
                return cached;
            } finally {
                renewing.unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new KubeconfigException("interrupted while renewing the credentials");
        }
    }

    /** A file may be missing or half written while it is rotated, and what it held is probably still good. */
    private Credential fetchOrKeep(Credential last) throws InterruptedException {
        try {
            return source.fetch();
        } catch (KubeconfigException e) {
            if (last.expiry() != null) {
                throw e;
            }
            log.warn("Keeping the earlier credentials: {}", e.getMessage());
            return last;
        }
    }

    private Cached cache(Credential credential) {
        return new Cached(
                credential,
                Objects.requireNonNullElse(credential.expiry(), clock.now().plus(REREAD_FILES)));
    }
}
