package io.kindsmith.runtime.internal.json;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets the objects that are read have repeated parts in common. The arrays are only lent for the call. */
public interface Sharing {
    /** Returns a string of these characters. */
    String string(char[] text, int offset, int length);

    /** Returns a modifiable map for the {@code fieldsV1} in {@code json[from, to)}, which is a well-formed object. */
    Map<String, @Nullable Object> fieldSet(byte[] json, int from, int to);
}
