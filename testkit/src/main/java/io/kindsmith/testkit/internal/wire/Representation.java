package io.kindsmith.testkit.internal.wire;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The form that the Accept header asks for: whole objects, or only their metadata.
 *
 * @param kind PartialObjectMetadata, PartialObjectMetadataList, or "" for whole objects
 */
public record Representation(String apiVersion, String kind) {
    private static final String OBJECT = "PartialObjectMetadata";
    private static final String LIST = "PartialObjectMetadataList";
    private static final Representation WHOLE = new Representation("", "");

    /** The client's first choice among the forms that this server has. */
    public static Representation of(Request request) {
        String accept = request.header("accept");
        if (accept.isEmpty()) {
            return WHOLE;
        }
        return Stream.of(accept.split(","))
                .map(MediaRange::parse)
                .filter(range -> range.type().matches("application/json|application/\\*|\\*/\\*"))
                .sorted(Comparator.comparingDouble(MediaRange::quality).reversed())
                .map(MediaRange::representation)
                .filter(form -> form.equals(WHOLE) || form.fits(request))
                .findFirst()
                .orElseThrow(() -> ApiError.notModelled("answers in " + accept));
    }

    private boolean fits(Request request) {
        return !request.resource().isEmpty()
                && apiVersion.matches("meta\\.k8s\\.io/v1(beta1)?")
                && (kind.equals(OBJECT) || (kind.equals(LIST) && !request.verb().equals("watch")));
    }

    /** An object in this form. A Status stays as it is. */
    public ObjectNode ofObject(ObjectNode object) {
        if (equals(WHOLE) || isStatus(object)) {
            return object;
        }
        if (kind.equals(LIST)) {
            throw mismatch("is not a list");
        }
        return metadataOf(object, OBJECT);
    }

    /** A list in this form. */
    public ObjectNode ofList(ObjectNode list) {
        if (equals(WHOLE)) {
            return list;
        }
        if (kind.equals(OBJECT)) {
            throw mismatch("is a list");
        }
        ObjectNode partial = metadataOf(list, LIST);
        if (Meta.text(partial, "continue").isEmpty()) {
            Meta.of(partial).remove("continue");
        }
        if (list.path("items").isEmpty()) {
            return partial.putNull("items");
        }
        ArrayNode items = partial.putArray("items");
        list.path("items").forEach(item -> items.add(metadataOf(Json.asObject(item), OBJECT)));
        return partial;
    }

    private ObjectNode metadataOf(ObjectNode object, String asKind) {
        return Json.object()
                .put("kind", asKind)
                .put("apiVersion", apiVersion)
                .set("metadata", object.path("metadata").deepCopy());
    }

    private static boolean isStatus(ObjectNode object) {
        return Json.text(object, "/kind").equals("Status")
                && Json.text(object, "/apiVersion").equals("v1");
    }

    private ApiError mismatch(String what) {
        return new ApiError(406, "NotAcceptable", "you requested " + kind + ", but the requested object " + what);
    }

    private record MediaRange(String type, Map<String, String> parameters) {
        static MediaRange parse(String text) {
            String[] parts = text.split(";", -1);
            Map<String, String> parameters = new HashMap<>();
            Stream.of(parts)
                    .map(part -> part.split("=", 2))
                    .filter(pair -> pair.length == 2)
                    .forEach(pair -> parameters.put(pair[0].strip(), pair[1].strip()));
            return new MediaRange(parts[0].strip(), parameters);
        }

        double quality() {
            String q = parameters.getOrDefault("q", "1");
            return q.matches("\\d+(\\.\\d*)?") ? Double.parseDouble(q) : 0;
        }

        Representation representation() {
            return parameters.containsKey("as")
                    ? new Representation(
                            parameters.getOrDefault("g", "") + "/" + parameters.getOrDefault("v", ""),
                            parameters.getOrDefault("as", ""))
                    : WHOLE;
        }
    }
}
