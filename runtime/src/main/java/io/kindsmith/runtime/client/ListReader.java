package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListMeta;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.kindsmith.runtime.internal.compact.SharingParser;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.JsonNode;

/** Streams a list straight into objects, holding the bytes of one item at a time. */
final class ListReader<T extends HasMetadata> {
    private final Codec codec;
    private final Class<T> type;
    private final Recording input;
    private final Consumer<? super DecodeException> onDecodeFailure;

    ListReader(Codec codec, Class<T> type, InputStream input, Consumer<? super DecodeException> onDecodeFailure) {
        this.codec = codec;
        this.type = type;
        this.input = new Recording(input);
        this.onDecodeFailure = onDecodeFailure;
    }

    ResourceList<T> read() throws IOException {
        List<T> items = new ArrayList<>();
        ListMeta metadata = null;
        try (JsonParser parser = SharingParser.of(codec.parser(input), input)) {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                    JsonToken value = parser.nextToken();
                    if (name.equals("metadata") && value == JsonToken.START_OBJECT) {
                        metadata = codec.read(parser, ListMeta.class);
                    } else if (name.equals("items") && value == JsonToken.START_ARRAY) {
                        while (parser.nextToken() != JsonToken.END_ARRAY) {
                            readItem(parser, items);
                        }
                    } else {
                        parser.skipChildren();
                    }
                }
            }
            // Reading to the end lets the connection be used again.
            parser.nextToken();
        } catch (JacksonIOException e) {
            throw e.getCause();
        } catch (JacksonException e) {
            throw Codec.notJson(e);
        }
        if (metadata == null) {
            throw new KubernetesClientException("The server's answer is not a list: it has no metadata");
        }
        return new ResourceList<>(items, metadata);
    }

    private void readItem(JsonParser parser, List<T> items) {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw new KubernetesClientException("The server's answer is not a list: an item is not an object");
        }
        input.keepFrom(parser.currentTokenLocation().getByteOffset());
        int depth = parser.streamReadContext().getNestingDepth();
        try {
            items.add(codec.read(parser, type));
        } catch (JacksonException e) {
            // If the fault is in the stream rather than the item, skipping meets it again.
            Codec.skipRest(parser, depth);
            onDecodeFailure.accept(codec.misfit(input.kept(codec), type, e, null));
        }
    }

    /** Keeps the current item's bytes, so that one which does not fit can be read again to find its name. */
    private static final class Recording extends InputStream implements SharingParser.Window {
        private final InputStream source;
        private byte[] bytes = new byte[32 * 1024];
        /** The place in the stream of {@code bytes[0]}. */
        private long origin;

        private int start;
        private int end;

        Recording(InputStream source) {
            this.source = source;
        }

        void keepFrom(long offset) {
            start = indexOf(offset);
        }

        @Override
        public byte[] bytes() {
            return bytes;
        }

        @Override
        public int indexOf(long offset) {
            return (int) (offset - origin);
        }

        JsonNode kept(Codec codec) {
            return codec.tree(bytes, start, end - start);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = source.read(into, offset, length);
            if (count > 0) {
                if (end + count > bytes.length) {
                    int size = end - start;
                    bytes = Arrays.copyOfRange(bytes, start, start + Math.max(bytes.length, 2 * (size + count)));
                    origin += start;
                    start = 0;
                    end = size;
                }
                System.arraycopy(into, offset, bytes, end, count);
                end += count;
            }
            return count;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }
    }
}
