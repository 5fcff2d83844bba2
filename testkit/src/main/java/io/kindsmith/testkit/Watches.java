package io.kindsmith.testkit;

import io.fabric8.kubernetes.api.model.Status;
import io.kindsmith.testkit.internal.storage.WatchStream;
import java.util.List;
import java.util.function.Supplier;

/**
 * Controls the watches that are open on an {@link EmbeddedServer} when a method is called; later ones are not affected. A
 * command takes effect after the events of earlier writes and before those of later ones.
 */
public final class Watches {
    private final Supplier<List<WatchStream>> open;

    Watches(Supplier<List<WatchStream>> open) {
        this.open = open;
    }

    /** How many are open. One that its client has closed counts until the server fails to write to it. */
    public int count() {
        return open.get().size();
    }

    /** Sends a bookmark with the current resourceVersion to those that allow bookmarks. */
    public void bookmark() {
        open.get().forEach(WatchStream::bookmark);
    }

    /** Ends them properly, as a timeout does. */
    public void end() {
        open.get().forEach(WatchStream::end);
    }

    /** Breaks their connections. */
    public void drop() {
        open.get().forEach(WatchStream::drop);
    }

    /** Keeps them open but sends nothing more, like a dead network path. Only {@link #end} or {@link #drop} ends them. */
    public void silence() {
        open.get().forEach(WatchStream::silence);
    }

    /** Sends an ERROR event with this code and the reason that Kubernetes gives it, and ends them. */
    public void fail(int code) {
        fail(Fault.statusFor(code));
    }

    /** Sends an ERROR event with this Status, and ends them. */
    public void fail(Status status) {
        String json = EmbeddedServer.JSON.asJson(status);
        open.get().forEach(watch -> watch.fail(json));
    }

    /** Sends all that follows in chunks of at most this many bytes, even if that splits a character. */
    public void split(int bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("A chunk needs at least one byte, not " + bytes);
        }
        open.get().forEach(watch -> watch.split(bytes));
    }

    /** Sends this text as it is, with no newline added: a malformed event, say, or half of one. */
    public void write(String text) {
        open.get().forEach(watch -> watch.write(text));
    }
}
