package io.kindsmith.runtime.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.FieldsV1;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;

/** A parser that gets its strings, and the content of each {@code fieldsV1}, from a {@link Sharing}. */
final class Jackson2SharingParser extends JsonParserDelegate implements FieldSetInput.Parser<IOException> {
    private final FieldSetInput input;
    private final Sharing sharing;
    private int deepest;

    /** The mapper needs a {@link FieldsReader}. */
    Jackson2SharingParser(ObjectMapper mapper, FieldSetInput input, Sharing sharing) throws IOException {
        super(mapper.createParser(input));
        this.input = input;
        this.sharing = sharing;
    }

    /** Returns the most levels that an object has been found at. */
    int deepest() {
        return deepest;
    }

    @Override
    public JsonToken nextToken() throws IOException {
        JsonToken token = delegate.nextToken();
        if (token == JsonToken.START_OBJECT) {
            deepest = Math.max(deepest, delegate.getParsingContext().getNestingDepth());
        }
        return token;
    }

    @Override
    public String getText() throws IOException {
        return delegate.hasToken(JsonToken.VALUE_STRING) ? sharedString() : delegate.getText();
    }

    @Override
    public String getValueAsString() throws IOException {
        return delegate.hasToken(JsonToken.VALUE_STRING) ? sharedString() : delegate.getValueAsString();
    }

    private String sharedString() throws IOException {
        return sharing.string(delegate.getTextCharacters(), delegate.getTextOffset(), delegate.getTextLength());
    }

    @Override
    public int releaseReadAhead() throws IOException {
        return delegate.releaseBuffered(OutputStream.nullOutputStream());
    }

    @Override
    public void skipObject() throws IOException {
        delegate.skipChildren();
    }

    /** Reads plain maps where it meets another parser, as it does within an unwrapped or polymorphic value. */
    static final class FieldsReader extends JsonDeserializer<FieldsV1> {
        @Override
        @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
        public FieldsV1 deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            Map<String, ?> content =
                    parser instanceof Jackson2SharingParser ours && ours.hasToken(JsonToken.START_OBJECT)
                            ? ours.input.readFieldSet(ours, ours.sharing)
                            : context.readValue(parser, LinkedHashMap.class);
            FieldsV1 fields = new FieldsV1();
            fields.setAdditionalProperties((Map<String, Object>) content);
            return fields;
        }
    }
}
