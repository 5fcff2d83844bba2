package io.kindsmith.runtime.internal.json;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Steps through JSON by its brackets and quotes alone, and holds one value at a time. A parser cannot go on after a value
 * that breaks its limits or is not valid Unicode, though a server stores both; this can step over any value.
 *
 * <p>Each method throws a malformed {@link JsonException} if the punctuation is wrong or the input ends too soon.
 */
public final class JsonCursor {
    private static final int BUFFER = 64 * 1024;

    private final @Nullable InputStream source;

    // bytes[at, limit) is unread, and bytes[kept, at) is what has been read of the current value.
    private byte[] bytes;
    private int kept;
    private int at;
    private int limit;
    /** An object or an array has just been opened, so no comma comes next. */
    private boolean opened;

    /** Reads from a stream, which the caller closes. */
    public JsonCursor(InputStream source) {
        this.source = source;
        this.bytes = new byte[BUFFER];
    }

    JsonCursor(JsonText text) {
        this.source = null;
        this.bytes = text.bytes;
        this.at = text.start;
        this.limit = text.limit;
    }

    /** Returns the next byte that is not white space without taking it, or -1 at the end. */
    public int peek() throws IOException {
        for (kept = at; at < limit || fill(); kept = ++at) {
            byte next = bytes[at];
            if (next != ' ' && next != '\n' && next != '\r' && next != '\t') {
                return next & 0xff;
            }
        }
        return -1;
    }

    /** Enters the object or array that starts with {@code bracket}. */
    public void open(char bracket) throws IOException {
        take(bracket);
        opened = true;
    }

    /** Moves to the value of the next field and returns its name, or leaves the object and returns null. */
    public @Nullable String nextField() throws IOException {
        if (!next('}')) {
            return null;
        } else if (peek() != '"') {
            throw unexpected("a name");
        }
        String name = value().string();
        take(':');
        return name;
    }

    /** Moves to the next item, or leaves the array and returns false. */
    public boolean nextItem() throws IOException {
        return next(']');
    }

    /** Takes the next value. Its text is valid until this cursor is used again. */
    public JsonText value() throws IOException {
        int first = peek();
        if (first == '{' || first == '[' || first == '"') {
            skipEnclosed();
        } else {
            while ((at < limit || fill()) && ",]} \n\r\t".indexOf(bytes[at]) < 0) {
                at++;
            }
            if (at == kept) {
                throw unexpected("a value");
            }
        }
        return new JsonText(bytes, kept, at);
    }

    /** Returns the next value without looking for its end. For a cursor over bytes in memory. */
    JsonText rest() throws IOException {
        peek();
        return new JsonText(bytes, at, limit);
    }

    private void skipEnclosed() throws IOException {
        int depth = 0;
        do {
            byte next = nextByte();
            if (next == '"') {
                skipString();
            } else if (next == '{' || next == '[') {
                depth++;
            } else if (next == '}' || next == ']') {
                depth--;
            }
        } while (depth > 0);
    }

    private void skipString() throws IOException {
        for (byte next = nextByte(); next != '"'; next = nextByte()) {
            if (next == '\\') {
                nextByte();
            }
        }
    }

    private byte nextByte() throws IOException {
        if (at == limit && !fill()) {
            throw unexpected("the rest of a value");
        }
        return bytes[at++];
    }

    private boolean next(char closer) throws IOException {
        boolean more = peek() != closer;
        if (!more) {
            at++;
        } else if (!opened) {
            take(',');
        }
        opened = false;
        return more;
    }

    private void take(char expected) throws IOException {
        if (peek() != expected) {
            throw unexpected("'" + expected + "'");
        }
        at++;
    }

    private JsonException unexpected(String expected) throws IOException {
        int next = peek();
        String found = next < 0 ? "the end" : next > ' ' && next < 0x7f ? "'" + (char) next + "'" : "byte " + next;
        return new JsonException("expected " + expected + ", but found " + found, "", true, null);
    }

    /** Reads more once all has been used, and returns false at the end. */
    private boolean fill() throws IOException {
        if (source == null) {
            return false;
        }
        if (limit == bytes.length) {
            if (kept == 0) {
                bytes = Arrays.copyOf(bytes, 2 * limit);
            } else {
                System.arraycopy(bytes, kept, bytes, 0, limit - kept);
                limit -= kept;
                at = limit;
                kept = 0;
            }
        }
        int count = source.read(bytes, limit, bytes.length - limit);
        limit += Math.max(0, count);
        return count > 0;
    }
}
