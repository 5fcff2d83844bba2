package io.kindsmith.testkit.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.testkit.internal.rules.Selectors;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import io.kindsmith.testkit.internal.wire.Representation;
import io.kindsmith.testkit.internal.wire.Request;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One open watch. Events and the test's commands share a queue, so they take effect in the order they were made. */
public final class WatchStream {
    /** The real server sends a bookmark this often. */
    private static final long BOOKMARK_NANOS = TimeUnit.MINUTES.toNanos(1);

    private sealed interface Step {}

    private record Event(String type, ObjectNode object) implements Step {}

    /** A write that the watch's own thread turns into an event, since converting it may take a webhook. */
    private record Written(Store.Change change) implements Step {}

    private record Raw(String text) implements Step {}

    private record Split(int bytes) implements Step {}

    private enum Command implements Step {
        SILENCE,
        END,
        DROP
    }

    private final Store store;
    private final Resource resource;
    private final Predicate<JsonNode> filter;
    private final String namespace;
    private final Versions versions;
    private final Representation form;
    private final long from;
    private final boolean bookmarks;
    private final long timeoutNanos;
    private final BlockingQueue<Step> steps = new LinkedBlockingQueue<>();

    public WatchStream(Store store, Resource resource, Request request, Versions versions) {
        this.store = store;
        this.resource = resource;
        this.filter = Selectors.of(resource, request);
        namespace = request.namespace();
        this.versions = versions;
        form = Representation.of(request);
        from = request.number("resourceVersion");
        bookmarks = request.flag("allowWatchBookmarks");
        long timeout = request.number("timeoutSeconds");
        timeoutNanos = timeout > 0 ? TimeUnit.SECONDS.toNanos(timeout) : Long.MAX_VALUE;
    }

    /** The plural name of what is watched. */
    public String plural() {
        return resource.plural();
    }

    String resourceId() {
        return resource.id();
    }

    /** Queues what has already happened, and joins the store's watches. The caller holds the store's lock. */
    public void open() {
        if (from == 0) {
            store.all(resource.id())
                    .values()
                    .forEach(object -> offer(
                            new Store.Change(store.revision(), Store.Key.of(resource.id(), object), null, object)));
        } else if (from < store.oldest()) {
            fail(new ApiError(410, "Expired", "too old resource version: " + from + " (" + store.oldest() + ")")
                    .status);
            return;
        } else {
            store.since(resource.id(), from).forEach(this::offer);
        }
        store.watches().add(this);
    }

    void offer(Store.Change change) {
        if (change.revision() > from
                && change.key().resource().equals(resource.id())
                && (namespace.isEmpty() || namespace.equals(change.key().namespace()))) {
            steps.add(new Written(change));
        }
    }

    /** Null if the watch selects the object neither before nor after. */
    private @Nullable Event event(Store.Change change) {
        try {
            ObjectNode before = visible(change.before());
            ObjectNode after = visible(change.after());
            if (after != null) {
                return new Event(before == null ? "ADDED" : "MODIFIED", after);
            } else if (before == null) {
                return null;
            }
            ObjectNode last = before.deepCopy();
            Meta.of(last).put("resourceVersion", Long.toString(change.revision()));
            return new Event("DELETED", last);
        } catch (ApiError e) {
            leave();
            steps.clear();
            end();
            return new Event("ERROR", e.status);
        }
    }

    private @Nullable ObjectNode visible(@Nullable ObjectNode stored) {
        ObjectNode object = stored == null ? null : versions.view(resource, stored);
        return object != null && filter.test(object) ? object : null;
    }

    /** Sends a bookmark, if the client allows them. */
    public void bookmark() {
        synchronized (store) {
            if (bookmarks && store.revision() >= from) {
                ObjectNode object = resource.blank();
                Meta.of(object).put("resourceVersion", Long.toString(store.revision()));
                steps.add(new Event("BOOKMARK", object));
            }
        }
    }

    /** Sends an ERROR event with this Status, and ends. */
    public void fail(String status) {
        fail(Json.asObject(Json.parse(status)));
    }

    private void fail(ObjectNode status) {
        steps.add(new Event("ERROR", status));
        end();
    }

    /** Sends the text as it is. */
    public void write(String text) {
        steps.add(new Raw(text));
    }

    /** From now on, sends chunks of at most this size. */
    public void split(int bytes) {
        steps.add(new Split(bytes));
    }

    /** From now on, sends nothing and does not time out. */
    public void silence() {
        steps.add(Command.SILENCE);
    }

    /** Ends the response properly. */
    public void end() {
        leave();
        steps.add(Command.END);
    }

    /** Closes the connection in the middle of the response. */
    public void drop() {
        leave();
        steps.add(Command.DROP);
    }

    public void leave() {
        store.watches().remove(this);
    }

    /** Writes events until the watch ends. It throws if the connection is to be broken. */
    public void run(OutputStream out) throws IOException, InterruptedException {
        long start = System.nanoTime();
        long nextBookmark = BOOKMARK_NANOS;
        boolean silent = false;
        int chunk = 0;
        while (true) {
            if (steps.isEmpty() || versions.usesWebhook()) {
                out.flush();
            }
            long elapsed = System.nanoTime() - start;
            if (!silent && elapsed >= Math.min(nextBookmark, timeoutNanos)) {
                bookmark();
                nextBookmark = elapsed + BOOKMARK_NANOS;
                if (elapsed >= timeoutNanos) {
                    end();
                }
            }
            Step step = silent
                    ? steps.take()
                    : steps.poll(Math.min(nextBookmark, timeoutNanos) - elapsed, TimeUnit.NANOSECONDS);
            if (step instanceof Written written && !silent) {
                step = event(written.change());
            }
            if (step == Command.END) {
                return;
            } else if (step == Command.DROP) {
                out.flush();
                throw new IOException("The test dropped this watch");
            } else if (step == Command.SILENCE) {
                silent = true;
            } else if (step instanceof Split split) {
                chunk = split.bytes();
            } else if (step instanceof Raw raw && !silent) {
                send(raw.text(), chunk, out);
            } else if (step instanceof Event event && !silent) {
                ObjectNode object = event.type().equals("ERROR") ? event.object() : form.ofObject(event.object());
                JsonNode line = Json.object().put("type", event.type()).set("object", object);
                // fabric8 decodes each chunk by itself, which damages a character that spans two. Escapes are safe.
                send((chunk == 0 ? Json.ascii(line) : line.toString()) + "\n", chunk, out);
            }
        }
    }

    private static void send(String text, int chunk, OutputStream out) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        if (chunk == 0) {
            out.write(bytes);
            return;
        }
        for (int at = 0; at < bytes.length; at += chunk) {
            out.write(bytes, at, Math.min(chunk, bytes.length - at));
            out.flush();
        }
    }
}
