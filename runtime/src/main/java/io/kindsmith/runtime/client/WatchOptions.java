package io.kindsmith.runtime.client;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Which objects to watch, and from when. Immutable: each method returns a changed copy. */
public final class WatchOptions {
    private static final WatchOptions DEFAULTS = new WatchOptions();

    private String labelSelector = "";
    private String fieldSelector = "";
    private String resourceVersion = "";
    private boolean bookmarks;
    private @Nullable Duration timeout;
    private Duration idleTimeout = Transport.IDLE_TIMEOUT;

    private WatchOptions() {}

    /** Returns the options that report every existing object as added, and then every change. */
    public static WatchOptions defaults() {
        return DEFAULTS;
    }

    /** Keeps the objects whose labels match, as in {@code app=web,tier!=db}. */
    public WatchOptions labelSelector(String selector) {
        WatchOptions changed = copy();
        changed.labelSelector = selector;
        return changed;
    }

    /** Keeps the objects whose labels match. */
    public WatchOptions labelSelector(Selector selector) {
        return labelSelector(selector.toString());
    }

    /** Keeps the objects whose fields match, as in {@code spec.nodeName=a}. */
    public WatchOptions fieldSelector(String selector) {
        WatchOptions changed = copy();
        changed.fieldSelector = selector;
        return changed;
    }

    /** Keeps the objects whose fields match. */
    public WatchOptions fieldSelector(FieldSelector selector) {
        return fieldSelector(selector.toString());
    }

    /** Starts with the first change after this version of a list, an object or an event. */
    public WatchOptions resourceVersion(String resourceVersion) {
        WatchOptions changed = copy();
        changed.resourceVersion = resourceVersion;
        return changed;
    }

    /** Asks for bookmark events, which keep the resourceVersion fresh while nothing changes. */
    public WatchOptions bookmarks(boolean bookmarks) {
        WatchOptions changed = copy();
        changed.bookmarks = bookmarks;
        return changed;
    }

    /** Asks the server to end the watch after this long, in whole seconds. */
    public WatchOptions timeout(Duration timeout) {
        WatchOptions changed = copy();
        changed.timeout = Arguments.positive("timeout", timeout);
        return changed;
    }

    /** Gives up when the server does not answer the request for this long. The default is 90 seconds. */
    public WatchOptions idleTimeout(Duration timeout) {
        WatchOptions changed = copy();
        changed.idleTimeout = Arguments.positive("idleTimeout", timeout);
        return changed;
    }

    Url addTo(Url url) {
        return url.with("watch", true)
                .with("labelSelector", labelSelector)
                .with("fieldSelector", fieldSelector)
                .with("resourceVersion", resourceVersion)
                .with("allowWatchBookmarks", bookmarks ? true : null)
                .with("timeoutSeconds", timeout == null ? null : Math.max(1, timeout.toSeconds()));
    }

    Duration idleTimeout() {
        return idleTimeout;
    }

    private WatchOptions copy() {
        WatchOptions copy = new WatchOptions();
        copy.labelSelector = labelSelector;
        copy.fieldSelector = fieldSelector;
        copy.resourceVersion = resourceVersion;
        copy.bookmarks = bookmarks;
        copy.timeout = timeout;
        copy.idleTimeout = idleTimeout;
        return copy;
    }
}
