package io.kindsmith.runtime.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** A JSON value that has not been parsed: a view of the UTF-8 bytes that start with it. More may follow it. */
public final class JsonText {
    private static final JsonText ABSENT = of(new byte[0]);

    final byte[] bytes;
    final int start;
    final int limit;

    /** Views the value that starts at {@code start}, or after white space there, and ends by {@code limit}. */
    public JsonText(byte[] bytes, int start, int limit) {
        this.bytes = bytes;
        this.start = start;
        this.limit = limit;
    }

    /** Views the value in {@code bytes}. */
    public static JsonText of(byte[] bytes) {
        return new JsonText(bytes, 0, bytes.length);
    }

    /** Returns whether the value starts as an object does. */
    public boolean isObject() {
        return scan(cursor -> cursor.peek() == '{');
    }

    /** Returns a field's value, or an empty text if there is none. Only what comes before it is looked at. */
    public JsonText field(String name) {
        return scan(cursor -> {
            if (cursor.peek() == '{') {
                cursor.open('{');
                for (String next = cursor.nextField(); next != null; next = cursor.nextField()) {
                    if (next.equals(name)) {
                        return cursor.rest();
                    }
                    cursor.value();
                }
            }
            return ABSENT;
        });
    }

    /** Returns the fields of an object, which must be whole. */
    public Map<String, JsonText> fields() {
        return scan(cursor -> {
            Map<String, JsonText> fields = new LinkedHashMap<>();
            cursor.open('{');
            for (String name = cursor.nextField(); name != null; name = cursor.nextField()) {
                fields.put(name, cursor.value());
            }
            return fields;
        });
    }

    /** Returns the value if it is a string, and else an empty one. */
    public String string() {
        return scan(cursor -> {
            if (cursor.peek() != '"') {
                return "";
            }
            JsonText quoted = cursor.value();
            String raw = new String(bytes, quoted.start + 1, quoted.limit - quoted.start - 2, UTF_8);
            return raw.indexOf('\\') < 0 ? raw : JsonCodec.standard().read(quoted, String.class);
        });
    }

    private interface Scan<R> {
        R with(JsonCursor cursor) throws IOException;
    }

    private <R> R scan(Scan<R> scan) {
        try {
            return scan.with(new JsonCursor(this));
        } catch (IOException e) {
            throw new UncheckedIOException("A cursor over bytes in memory reads no stream", e);
        }
    }
}
