package io.kindsmith.runtime.client;

import java.time.Duration;
import java.util.function.Consumer;

/** Which objects to list, and how many at a time. Immutable: each method returns a changed copy. */
public final class ListOptions {
    private static final ListOptions DEFAULTS = new ListOptions();

    private String labelSelector = "";
    private String fieldSelector = "";
    private String resourceVersion = "";
    private boolean exact;
    private int limit;
    private String continueToken = "";
    private Duration idleTimeout = Transport.IDLE_TIMEOUT;
    private Consumer<? super DecodeException> onDecodeFailure = failure -> {
        throw failure;
    };

    private ListOptions() {}

    /** Returns the options that list the latest state of every object, in one page. */
    public static ListOptions defaults() {
        return DEFAULTS;
    }

    /** Keeps the objects whose labels match, as in {@code app=web,tier!=db}. */
    public ListOptions labelSelector(String selector) {
        ListOptions changed = copy();
        changed.labelSelector = selector;
        return changed;
    }

    /** Keeps the objects whose labels match. */
    public ListOptions labelSelector(Selector selector) {
        return labelSelector(selector.toString());
    }

    /** Keeps the objects whose fields match, as in {@code spec.nodeName=a}. */
    public ListOptions fieldSelector(String selector) {
        ListOptions changed = copy();
        changed.fieldSelector = selector;
        return changed;
    }

    /** Keeps the objects whose fields match. */
    public ListOptions fieldSelector(FieldSelector selector) {
        return fieldSelector(selector.toString());
    }

    /** Accepts data at least as new as this version. {@code 0} accepts any, and an empty string only the latest. */
    public ListOptions resourceVersion(String resourceVersion) {
        ListOptions changed = copy();
        changed.resourceVersion = resourceVersion;
        return changed;
    }

    /** Asks for the collection exactly as it was at the {@link #resourceVersion}. */
    public ListOptions exact(boolean exact) {
        ListOptions changed = copy();
        changed.exact = exact;
        return changed;
    }

    /** Asks for pages of at most this many objects; 0 asks for all at once. */
    public ListOptions limit(int limit) {
        ListOptions changed = copy();
        changed.limit = Arguments.notNegative("limit", limit);
        return changed;
    }

    /** Asks for the page after the one that gave this token. The token replaces any resourceVersion. */
    public ListOptions continueToken(String token) {
        ListOptions changed = copy();
        changed.continueToken = token;
        return changed;
    }

    /** Gives up when the server sends nothing for this long. The default is 90 seconds. */
    public ListOptions idleTimeout(Duration timeout) {
        ListOptions changed = copy();
        changed.idleTimeout = Arguments.positive("idleTimeout", timeout);
        return changed;
    }

    /** Leaves out objects that do not fit their class and reports them here, instead of failing the whole list. */
    public ListOptions onDecodeFailure(Consumer<? super DecodeException> handler) {
        ListOptions changed = copy();
        changed.onDecodeFailure = handler;
        return changed;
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

    private ListOptions copy() {
        ListOptions copy = new ListOptions();
        copy.labelSelector = labelSelector;
        copy.fieldSelector = fieldSelector;
        copy.resourceVersion = resourceVersion;
        copy.exact = exact;
        copy.limit = limit;
        copy.continueToken = continueToken;
        copy.idleTimeout = idleTimeout;
        copy.onDecodeFailure = onDecodeFailure;
        return copy;
    }
}
