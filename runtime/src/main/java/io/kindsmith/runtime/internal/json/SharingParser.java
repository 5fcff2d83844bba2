package io.kindsmith.runtime.internal.json;

import io.fabric8.kubernetes.api.model.FieldsV1;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.util.JsonParserDelegate;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ValueDeserializer;

/** A parser that gets its strings, and the content of each {@code fieldsV1}, from a {@link Sharing}. */
final class SharingParser extends JsonParserDelegate {
    private final Input input;
    private final Sharing sharing;
    private int deepest;

    private SharingParser(JsonParser parser, Input input, Sharing sharing) {
        super(parser);
        this.input = input;
        this.sharing = sharing;
    }

    /** The mapper needs a {@link FieldsReader}. */
    static SharingParser of(ObjectMapper mapper, JsonText text, Sharing sharing) {
        Input input = new Input(text);
        return new SharingParser(mapper.createParser(input), input, sharing);
    }

    /** Returns the most levels that an object has been found at. */
    int deepest() {
        return deepest;
    }

    @Override
    public JsonToken nextToken() {
        JsonToken token = delegate.nextToken();
        if (token == JsonToken.START_OBJECT) {
            deepest = Math.max(deepest, delegate.streamReadContext().getNestingDepth());
        }
        return token;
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
        return sharing.string(delegate.getStringCharacters(), delegate.getStringOffset(), delegate.getStringLength());
    }

    /**
     * Reads the object that has just been opened. A usual one is skipped in the input, because Jackson would enter each
     * key in its symbol table, and copy that table for every event with a new key, such as a Pod's IP address.
     */
    private Map<String, @Nullable Object> readFieldSet() {
        int start = position() - 1;
        int end = FieldSetScanner.end(input.bytes(), start, input.limit());
        if (end != FieldSetScanner.UNUSUAL) {
            // The parser still needs the closing brace.
            input.moveTo(end - 1);
        }
        delegate.skipChildren();
        return sharing.fieldSet(input.bytes(), start, end == FieldSetScanner.UNUSUAL ? position() : end);
    }

    /** Returns the index after the current token, once the parser has given back what it had read ahead. */
    private int position() {
        input.moveTo(input.position() - delegate.releaseBuffered(OutputStream.nullOutputStream()));
        return input.position();
    }

    private static final class Input extends ByteArrayInputStream {
        Input(JsonText text) {
            super(text.bytes, text.start, text.limit - text.start);
        }

        byte[] bytes() {
            return buf;
        }

        int limit() {
            return count;
        }

        int position() {
            return pos;
        }

        void moveTo(int position) {
            pos = position;
        }
    }

    /** Reads plain maps where it meets another parser, as it does within an unwrapped or polymorphic value. */
    static final class FieldsReader extends ValueDeserializer<FieldsV1> {
        @Override
        @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
        public FieldsV1 deserialize(JsonParser parser, DeserializationContext context) {
            Map<String, ?> content = parser instanceof SharingParser sharing && parser.hasToken(JsonToken.START_OBJECT)
                    ? sharing.readFieldSet()
                    : context.readValue(parser, LinkedHashMap.class);
            FieldsV1 fields = new FieldsV1();
            fields.setAdditionalProperties((Map<String, Object>) content);
            return fields;
        }
    }
}
