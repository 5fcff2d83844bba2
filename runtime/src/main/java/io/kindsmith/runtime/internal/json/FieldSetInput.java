package io.kindsmith.runtime.internal.json;

import java.io.ByteArrayInputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parser's input, from which a {@code fieldsV1} can be taken without the parser reading it. */
final class FieldSetInput extends ByteArrayInputStream {
    /** What this needs of the parser that reads it. */
    interface Parser<E extends Exception> {
        /** Drops the bytes that it has read ahead of the current token, and returns their number. */
        int releaseReadAhead() throws E;

        /** Moves to the end of the object that it has just opened. */
        void skipObject() throws E;
    }

    FieldSetInput(JsonText text) {
        super(text.bytes, text.start, text.limit - text.start);
    }

    /**
     * Reads the object that has just been opened. A usual one is skipped in the input, because Jackson would enter each
     * key in its symbol table, and copy that table for every event with a new key, such as a Pod's IP address.
     */
    <E extends Exception> Map<String, @Nullable Object> readFieldSet(Parser<E> parser, Sharing sharing) throws E {
        pos -= parser.releaseReadAhead();
        int start = pos - 1;
        int end = FieldSetScanner.end(buf, start, count);
        if (end == FieldSetScanner.UNUSUAL) {
            parser.skipObject();
            pos -= parser.releaseReadAhead();
            end = pos;
        } else {
            // The parser still needs the closing brace.
            pos = end - 1;
            parser.skipObject();
        }
        return sharing.fieldSet(buf, start, end);
    }
}
