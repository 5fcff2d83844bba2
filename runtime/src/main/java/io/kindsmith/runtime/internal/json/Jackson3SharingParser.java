package io.kindsmith.runtime.internal.json;

import io.fabric8.kubernetes.api.model.FieldsV1;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.util.JsonParserDelegate;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ValueDeserializer;

/** A parser that gets its strings, and the content of each {@code fieldsV1}, from a {@link Sharing}. */
final class Jackson3SharingParser extends JsonParserDelegate implements FieldSetInput.Parser<JacksonException> {
    private final FieldSetInput input;
    private final Sharing sharing;
    private int deepest;

    /** The mapper needs a {@link FieldsReader}. */
    Jackson3SharingParser(ObjectMapper mapper, FieldSetInput input, Sharing sharing) {
        super(mapper.createParser(input));
        this.input = input;
        this.sharing = sharing;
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

    @Override
    public int releaseReadAhead() {
        return delegate.releaseBuffered(OutputStream.nullOutputStream());
    }

    @Override
    public void skipObject() {
        delegate.skipChildren();
    }

    /** Reads plain maps where it meets another parser, as it does within an unwrapped or polymorphic value. */
    static final class FieldsReader extends ValueDeserializer<FieldsV1> {
        @Override
        @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
        public FieldsV1 deserialize(JsonParser parser, DeserializationContext context) {
            Map<String, ?> content =
                    parser instanceof Jackson3SharingParser ours && ours.hasToken(JsonToken.START_OBJECT)
                            ? ours.input.readFieldSet(ours, ours.sharing)
                            : context.readValue(parser, LinkedHashMap.class);
            FieldsV1 fields = new FieldsV1();
            fields.setAdditionalProperties((Map<String, Object>) content);
            return fields;
        }
    }
}
