package io.kindsmith.runtime.internal.compact;

import io.fabric8.kubernetes.api.model.FieldsV1;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.util.JsonParserDelegate;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.module.SimpleModule;

/**
 * A parser whose results have repeated strings, and the JSON of repeated {@code fieldsV1}, in common. Neither can be
 * changed through an object, so the objects stay modifiable and independent.
 */
public final class SharingParser extends JsonParserDelegate {

    /** The input that a parser has read since the start of the current object. */
    public interface Window {
        /** Returns the array that holds it now. */
        byte[] bytes();

        /** Returns the index in {@link #bytes()} of one of the parser's byte offsets. */
        int indexOf(long offset);
    }

    @SuppressWarnings("ArrayRecordComponent") // It is a view of the caller's array, and is never compared.
    private record Line(byte[] bytes, int start) implements Window {
        @Override
        public int indexOf(long offset) {
            return start + (int) offset;
        }
    }

    private final Window window;
    /** Where the input ends, if the parser reads it in place. Otherwise 0. */
    private final int limit;

    private SharingParser(JsonParser parser, Window window, int limit) {
        super(parser);
        this.window = window;
        this.limit = limit;
    }

    /** Wraps a parser of a stream. */
    public static JsonParser of(JsonParser parser, Window window) {
        return new SharingParser(parser, window, 0);
    }

    /** Wraps a parser of these bytes, which no other thread may read meanwhile. */
    public static JsonParser of(JsonParser parser, byte[] bytes, int offset, int length) {
        return new SharingParser(parser, new Line(bytes, offset), offset + length);
    }

    /** Returns what a mapper needs to share {@code fieldsV1}. */
    public static JacksonModule module() {
        return new SimpleModule(SharingParser.class.getName()).addDeserializer(FieldsV1.class, new FieldsReader());
    }

    @Override
    public String getString() {
        return delegate.hasToken(JsonToken.VALUE_STRING) ? sharedString() : delegate.getString();
    }

    @Override
    public String getValueAsString() {
        return delegate.hasToken(JsonToken.VALUE_STRING) ? sharedString() : delegate.getValueAsString();
    }

    private String sharedString() {
        return StringTable.SHARED.share(
                delegate.getStringCharacters(), delegate.getStringOffset(), delegate.getStringLength());
    }

    /** Reads the object that has just been opened. Returns null, having read nothing, if its bytes are not at hand. */
    private @Nullable FieldSet readFieldSet() {
        long opened = offset();
        if (opened < 1 || !delegate.hasToken(JsonToken.START_OBJECT)) {
            return null;
        }
        byte[] bytes = window.bytes();
        int start = window.indexOf(opened - 1);
        int end = FieldSetScanner.end(bytes, start, limit);
        if (end == FieldSetScanner.UNUSUAL) {
            delegate.skipChildren();
            return FieldSetTable.SHARED.share(window.bytes(), window.indexOf(opened - 1), window.indexOf(offset()));
        }
        FieldSet set = FieldSetTable.SHARED.share(bytes, start, end);
        // Jackson cannot jump ahead, so it is shown blanks. Else it would enter each key in its symbol table, and copy
        // that whole table for every event with a new key, such as a Pod's IP address.
        Arrays.fill(bytes, start + 1, end - 1, (byte) ' ');
        try {
            delegate.skipChildren();
        } finally {
            set.copyJsonTo(bytes, start);
        }
        return set;
    }

    private long offset() {
        return delegate.currentLocation().getByteOffset();
    }

    private static final class FieldsReader extends ValueDeserializer<FieldsV1> {
        @Override
        @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
        public FieldsV1 deserialize(JsonParser parser, DeserializationContext context) {
            FieldSet set = parser instanceof SharingParser sharing ? sharing.readFieldSet() : null;
            FieldsV1 fields = new FieldsV1();
            Map<String, ?> content = set == null ? context.readValue(parser, LinkedHashMap.class) : set.deepCopy();
            fields.setAdditionalProperties((Map<String, Object>) content);
            return fields;
        }
    }
}
