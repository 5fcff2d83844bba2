package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListMeta;
import io.kindsmith.runtime.client.ApiException;
import io.kindsmith.runtime.client.ExpiredException;
import io.kindsmith.runtime.client.ListOptions;
import io.kindsmith.runtime.client.ResourceClient;
import java.util.Objects;
import java.util.Optional;

/** Reads whole lists for one reflector, choosing the resourceVersion and page size that cost the server least. */
final class Pager<T extends HasMetadata> {
    private static final int DEFAULT_PAGE_SIZE = 500;
    private static final int NO_LIMIT = 0;
    /** Accepts data of any age, which the server answers from memory. */
    static final String ANY = "0";
    /** Asks for the latest data. */
    private static final String LATEST = "";

    record Result<T extends HasMetadata>(DeltaProducer<T>.Listing listing, String resourceVersion) {}

    private final ResourceClient<T> client;
    private final ListOptions selection;
    private final int pageSize;
    private final DeltaProducer<T> producer;
    private final Runnable checkNotCancelled;

    /** The server pages even a list at {@link #ANY}, so it has no watch cache that an unpaged list could use. */
    private boolean serverPages;
    /** The server cannot serve the last resourceVersion seen. */
    private boolean versionUnavailable;
    /**
     * The version of the last paged list. With a limit the server lists exactly that version, so asking for it twice
     * gains nothing: after a restart, each watch from it would expire until etcd compacts it.
     */
    private String lastPagedAt = LATEST;

    Pager(
            ResourceClient<T> client,
            ListOptions selection,
            int pageSize,
            DeltaProducer<T> producer,
            Runnable checkNotCancelled) {
        this.client = client;
        this.selection = selection;
        this.pageSize = pageSize;
        this.producer = producer;
        this.checkNotCancelled = checkNotCancelled;
    }

    /** Makes the first list show every write that came before it. */
    void startAtLatest() {
        versionUnavailable = true;
    }

    /** Returns a list that is no older than {@code lastSeen}, which is empty at first. */
    Result<T> list(String lastSeen) {
        if (!versionUnavailable && (lastSeen.isEmpty() || !lastSeen.equals(lastPagedAt))) {
            try {
                return listAt(lastSeen.isEmpty() ? ANY : lastSeen);
            } catch (ApiException e) {
                if (!Failures.expired(e) && !Failures.tooLarge(e)) {
                    throw e;
                }
                versionUnavailable = true;
            }
        }
        Result<T> latest = listAt(LATEST);
        versionUnavailable = false;
        return latest;
    }

    private Result<T> listAt(String resourceVersion) {
        // With a limit, a list at a given version bypasses the watch cache and goes to etcd.
        boolean paged = serverPages || resourceVersion.equals(ANY) || resourceVersion.equals(LATEST);
        int limit = pageSize > 0 ? pageSize : paged ? DEFAULT_PAGE_SIZE : NO_LIMIT;
        ListOptions options = selection.resourceVersion(resourceVersion).limit(limit);

        DeltaProducer<T>.Listing listing = producer.newListing();
        Page page = read(options, listing);
        String listVersion = page.resourceVersion;
        boolean cameInPages = page.next.isPresent();
        while (page.next.isPresent()) {
            try {
                page = read(options.continueToken(page.next.get()), listing);
            } catch (ExpiredException e) {
                // Paging again could be just as slow, and expire again.
                listing = producer.newListing();
                page = read(options.limit(NO_LIMIT), listing);
                listVersion = page.resourceVersion;
            }
        }
        serverPages |= cameInPages && resourceVersion.equals(ANY);
        lastPagedAt = limit == NO_LIMIT ? LATEST : resourceVersion;
        return new Result<>(listing, listVersion);
    }

    private record Page(String resourceVersion, Optional<String> next) {}

    private Page read(ListOptions options, DeltaProducer<T>.Listing into) {
        checkNotCancelled.run();
        // The server ignores the limit at version 0, so a page may be the whole list: no item waits for the rest of it.
        ListMeta page = client.listEach(
                options.onDecodeFailure(misfit -> {
                    into.misfit(misfit);
                    checkNotCancelled.run();
                }),
                item -> {
                    into.add(item);
                    checkNotCancelled.run();
                });
        return new Page(
                Objects.requireNonNullElse(page.getResourceVersion(), ""),
                Optional.ofNullable(page.getContinue()).filter(token -> !token.isEmpty()));
    }
}
