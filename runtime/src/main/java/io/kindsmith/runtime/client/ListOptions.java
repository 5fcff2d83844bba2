package io.kindsmith.runtime.client;

import io.kindsmith.runtime.internal.Arguments;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;

/** Which objects to list, and how many at a time. Immutable: each method returns a changed copy. */
public final class ListOptions {
    private static final ListOptions DEFAULTS =
            new ListOptions("", "", "", false, 0, "", Transport.IDLE_TIMEOUT, failure -> {
                throw failure;
            });

    private final String labelSelector;
    private final String fieldSelector;
    private final String resourceVersion;
    private final boolean exact;
    private final int limit;
    private final String continueToken;
    private final Duration idleTimeout;
    private final Consumer<? super DecodeException> onDecodeFailure;

    private ListOptions(
            String labelSelector,
            String fieldSelector,
            String resourceVersion,
            boolean exact,
            int limit,
            String continueToken,
            Duration idleTimeout,
            Consumer<? super DecodeException> onDecodeFailure) {
        this.labelSelector = labelSelector;
        this.fieldSelector = fieldSelector;
        this.resourceVersion = resourceVersion;
        this.exact = exact;
        this.limit = limit;
        this.continueToken = continueToken;
        this.idleTimeout = idleTimeout;
        this.onDecodeFailure = onDecodeFailure;
    }

    /** Returns the options that list the latest state of every object, in one page. */
    public static ListOptions defaults() {
        return DEFAULTS;
    }

    /** Keeps the objects whose labels match, as in {@code app=web,tier!=db}. */
    public ListOptions labelSelector(String selector) {
        Objects.requireNonNull(selector, "selector");
        return new ListOptions(
                selector, fieldSelector, resourceVersion, exact, limit, continueToken, idleTimeout, onDecodeFailure);
    }

    /** Keeps the objects whose labels match. */
    public ListOptions labelSelector(Selector selector) {
        return labelSelector(selector.toString());
    }

    /** Keeps the objects whose fields match, as in {@code spec.nodeName=a}. */
    public ListOptions fieldSelector(String selector) {
        Objects.requireNonNull(selector, "selector");
        return new ListOptions(
                labelSelector, selector, resourceVersion, exact, limit, continueToken, idleTimeout, onDecodeFailure);
    }

    /** Keeps the objects whose fields match. */
    public ListOptions fieldSelector(FieldSelector selector) {
        return fieldSelector(selector.toString());
    }

    /** Accepts data at least as new as this version. {@code 0} accepts any, and an empty string only the latest. */
    public ListOptions resourceVersion(String resourceVersion) {
        Objects.requireNonNull(resourceVersion, "resourceVersion");
        return new ListOptions(
                labelSelector,
                fieldSelector,
                resourceVersion,
                exact,
                limit,
                continueToken,
                idleTimeout,
                onDecodeFailure);
    }

    /** Asks for the collection exactly as it was at the {@link #resourceVersion}. */
    public ListOptions exact(boolean exact) {
        return new ListOptions(
                labelSelector,
                fieldSelector,
                resourceVersion,
                exact,
                limit,
                continueToken,
                idleTimeout,
                onDecodeFailure);
    }

    /** Asks for pages of at most this many objects; 0 asks for all at once. */
    public ListOptions limit(int limit) {
        Arguments.notNegative("limit", limit);
        return new ListOptions(
                labelSelector,
                fieldSelector,
                resourceVersion,
                exact,
                limit,
                continueToken,
                idleTimeout,
                onDecodeFailure);
    }

    /** Asks for the page after the one that gave this token. The token replaces any resourceVersion. */
    public ListOptions continueToken(String token) {
        Objects.requireNonNull(token, "token");
        return new ListOptions(
                labelSelector, fieldSelector, resourceVersion, exact, limit, token, idleTimeout, onDecodeFailure);
    }

    /** Gives up when the server sends nothing for this long. The default is 90 seconds. */
    public ListOptions idleTimeout(Duration timeout) {
        Arguments.positive("idleTimeout", timeout);
        return new ListOptions(
                labelSelector, fieldSelector, resourceVersion, exact, limit, continueToken, timeout, onDecodeFailure);
    }

    /** Leaves out objects that do not fit their class and reports them here, instead of failing the whole list. */
    public ListOptions onDecodeFailure(Consumer<? super DecodeException> handler) {
        Objects.requireNonNull(handler, "handler");
        return new ListOptions(
                labelSelector, fieldSelector, resourceVersion, exact, limit, continueToken, idleTimeout, handler);
    }

    Url addTo(Url url) {
        Url selected = url.with("labelSelector", labelSelector)
                .with("fieldSelector", fieldSelector)
                .with("limit", limit == 0 ? null : limit);
        return continueToken.isEmpty()
                ? selected.with("resourceVersion", resourceVersion).with("resourceVersionMatch", exact ? "Exact" : null)
                : selected.with("continue", continueToken);
    }

    Duration idleTimeout() {
        return idleTimeout;
    }

    Consumer<? super DecodeException> onDecodeFailure() {
        return onDecodeFailure;
    }
}
