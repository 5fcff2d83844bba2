package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListMeta;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.kindsmith.runtime.internal.json.JsonCursor;
import io.kindsmith.runtime.internal.json.JsonException;
import io.kindsmith.runtime.internal.json.JsonText;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.function.Function;

/** Streams a list: it holds the bytes of one item at a time, and hands each object on as soon as it is parsed. */
record ListReader<T extends HasMetadata>(
        Codec codec,
        Function<JsonText, T> decoder,
        Consumer<? super T> onItem,
        Consumer<? super DecodeException> onDecodeFailure) {

    ListMeta read(InputStream input) throws IOException {
        JsonCursor cursor = new JsonCursor(input);
        ListMeta metadata = null;
        try {
            cursor.open('{');
            for (String name = cursor.nextField(); name != null; name = cursor.nextField()) {
                if (name.equals("metadata") && cursor.peek() == '{') {
                    metadata = codec.decode(cursor.value(), ListMeta.class, null);
                } else if (name.equals("items") && cursor.peek() == '[') {
                    cursor.open('[');
                    while (cursor.nextItem()) {
                        readItem(cursor.value());
                    }
                } else {
                    cursor.value();
                }
            }
            // Reading to the end lets the connection be used again.
            cursor.peek();
        } catch (JsonException e) {
            throw Codec.notJson(e);
        }
        if (metadata == null) {
            throw new KubernetesClientException("The server's answer is not a list: it has no metadata");
        }
        return metadata;
    }

    private void readItem(JsonText text) {
        if (!text.isObject()) {
            throw new KubernetesClientException("The server's answer is not a list: an item is not an object");
        }
        T item;
        try {
            item = decoder.apply(text);
        } catch (DecodeException e) {
            onDecodeFailure.accept(e);
            return;
        }
        onItem.accept(item);
    }
}
