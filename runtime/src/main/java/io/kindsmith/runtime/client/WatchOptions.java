package io.kindsmith.runtime.client;

import io.kindsmith.runtime.internal.Arguments;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which objects to watch, and from when. Immutable: each method returns a changed copy. */
public final class WatchOptions {
    private static final WatchOptions DEFAULTS = new WatchOptions("", "", "", false, null, Transport.IDLE_TIMEOUT);

    private final String labelSelector;
    private final String fieldSelector;
    private final String resourceVersion;
    private final boolean bookmarks;
    private final @Nullable Duration timeout;
    private final Duration openTimeout;

    private WatchOptions(
            String labelSelector,
            String fieldSelector,
            String resourceVersion,
            boolean bookmarks,
            @Nullable Duration timeout,
            Duration openTimeout) {
        this.labelSelector = labelSelector;
        this.fieldSelector = fieldSelector;
        this.resourceVersion = resourceVersion;
        this.bookmarks = bookmarks;
        this.timeout = timeout;
        this.openTimeout = openTimeout;
    }

    /** Returns the options that report every existing object as added, and then every change. */
    public static WatchOptions defaults() {
        return DEFAULTS;
    }

    /** Keeps the objects whose labels match, as in {@code app=web,tier!=db}. */
    public WatchOptions labelSelector(String selector) {
        Objects.requireNonNull(selector, "selector");
        return new WatchOptions(selector, fieldSelector, resourceVersion, bookmarks, timeout, openTimeout);
    }

    /** Keeps the objects whose labels match. */
    public WatchOptions labelSelector(Selector selector) {
        return labelSelector(selector.toString());
    }

    /** Keeps the objects whose fields match, as in {@code spec.nodeName=a}. */
    public WatchOptions fieldSelector(String selector) {
        Objects.requireNonNull(selector, "selector");
        return new WatchOptions(labelSelector, selector, resourceVersion, bookmarks, timeout, openTimeout);
    }

    /** Keeps the objects whose fields match. */
    public WatchOptions fieldSelector(FieldSelector selector) {
        return fieldSelector(selector.toString());
    }

    /** Starts with the first change after this version of a list, an object or an event. */
    public WatchOptions resourceVersion(String resourceVersion) {
        Objects.requireNonNull(resourceVersion, "resourceVersion");
        return new WatchOptions(labelSelector, fieldSelector, resourceVersion, bookmarks, timeout, openTimeout);
    }

    /** Asks for bookmark events, which keep the resourceVersion fresh while nothing changes. */
    public WatchOptions bookmarks(boolean bookmarks) {
        return new WatchOptions(labelSelector, fieldSelector, resourceVersion, bookmarks, timeout, openTimeout);
    }

    /** Asks the server to end the watch after this long, in whole seconds. */
    public WatchOptions timeout(Duration timeout) {
        Arguments.positive("timeout", timeout);
        return new WatchOptions(labelSelector, fieldSelector, resourceVersion, bookmarks, timeout, openTimeout);
    }

    /**
     * Gives up when the server has not accepted the watch after this long; 90 seconds by default. Silence on an open
     * watch is limited by {@link Watch#next(Duration)}.
     */
    public WatchOptions openTimeout(Duration openTimeout) {
        Arguments.positive("openTimeout", openTimeout);
        return new WatchOptions(labelSelector, fieldSelector, resourceVersion, bookmarks, timeout, openTimeout);
    }

    Url addTo(Url url) {
        return url.with("watch", true)
                .with("labelSelector", labelSelector)
                .with("fieldSelector", fieldSelector)
                .with("resourceVersion", resourceVersion)
                .with("allowWatchBookmarks", bookmarks ? true : null)
                .with("timeoutSeconds", timeout == null ? null : Math.max(1, timeout.toSeconds()));
    }

    Duration openTimeout() {
        return openTimeout;
    }
}
