package io.kindsmith.runtime.client;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A change to part of an object. Build it from maps and lists where it holds users' text, which then stays text. */
public final class Patch {
    private static final String JSON = "application/json-patch+json";
    private static final String MERGE = "application/merge-patch+json";
    private static final String STRATEGIC = "application/strategic-merge-patch+json";

    private final String contentType;
    private final Object content;

    private Patch(String contentType, Object content) {
        this.contentType = contentType;
        this.content = Objects.requireNonNull(content, "content");
    }

    /** Returns a JSON Patch (RFC 6902) from its JSON text. */
    public static Patch json(String operations) {
        return new Patch(JSON, operations);
    }

    /** Returns a JSON Patch (RFC 6902) with one map for each operation. */
    public static Patch json(List<? extends Map<String, ?>> operations) {
        return new Patch(JSON, operations);
    }

    /** Returns a JSON Merge Patch (RFC 7386) from its JSON text. */
    public static Patch merge(String json) {
        return new Patch(MERGE, json);
    }

    /** Returns a JSON Merge Patch (RFC 7386). Values may be models, and a null removes its field. */
    public static Patch merge(Map<String, ?> fields) {
        return new Patch(MERGE, fields);
    }

    /** Returns a strategic merge patch from its JSON text. Only built-in kinds accept one. */
    public static Patch strategicMerge(String json) {
        return new Patch(STRATEGIC, json);
    }

    /** Returns a strategic merge patch. Only built-in kinds accept one. */
    public static Patch strategicMerge(Map<String, ?> fields) {
        return new Patch(STRATEGIC, fields);
    }

    Transport.Body toBody(Codec codec) {
        return new Transport.Body(contentType, content instanceof String json ? json : codec.encode(content));
    }
}
