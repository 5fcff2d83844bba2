package io.kindsmith.runtime.internal.compact;

import io.kindsmith.runtime.internal.json.Sharing;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives the objects of all clients their repeated strings, and the JSON of repeated {@code fieldsV1}, in common. Neither
 * can be changed through an object, so the objects stay modifiable and independent.
 */
public enum SharedValues implements Sharing {
    /** The only one, since kinds have many strings in common. */
    INSTANCE;

    @Override
    public String string(char[] text, int offset, int length) {
        return StringTable.SHARED.share(text, offset, length);
    }

    @Override
    public Map<String, @Nullable Object> fieldSet(byte[] json, int from, int to) {
        return FieldSetTable.SHARED.share(json, from, to).deepCopy();
    }
}
