package io.kindsmith.webhook.internal.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.runtime.internal.json.JsonCodec;
import io.kindsmith.runtime.internal.json.JsonException;
import io.kindsmith.runtime.internal.json.JsonText;
import java.util.Map;

/** Turns trees into objects of one class and back. A failure is a {@link JsonException}. */
public record Binding<T>(JsonCodec codec, Class<T> type) {

    public T read(Object tree) {
        return codec.read(JsonText.of(Trees.write(tree).getBytes(UTF_8)), type);
    }

    public Map<String, Object> write(T object) {
        return Trees.fields(Trees.parse(codec.write(object, Map.of())));
    }

    /** Says where and why a tree could not be read. */
    public String describe(JsonException failure) {
        String place = failure.field().isEmpty() ? "the object" : failure.field();
        return place + " does not fit " + type.getName() + ": " + failure.getMessage();
    }
}
