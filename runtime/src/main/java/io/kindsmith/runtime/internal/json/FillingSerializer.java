package io.kindsmith.runtime.internal.json;

import java.lang.annotation.Annotation;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes a field's value with an empty list or map wherever the field's annotation wants one and the value has none.
 * The annotation names a subclass.
 */
public abstract class FillingSerializer<A extends Annotation> extends ValueSerializer<Object> {
    private final Class<A> annotation;
    private final Function<A, String[]> lists;
    private final Function<A, String[]> maps;

    /** Takes the ways to the annotation's paths: names with dots between them, and {@code *} for a map's values. */
    protected FillingSerializer(Class<A> annotation, Function<A, String[]> lists, Function<A, String[]> maps) {
        this.annotation = annotation;
        this.lists = lists;
        this.maps = maps;
    }

    @Override
    public final ValueSerializer<?> createContextual(SerializationContext unused, BeanProperty property) {
        List<String[]> listPaths = split(lists.apply(property.getAnnotation(annotation)));
        List<String[]> mapPaths = split(maps.apply(property.getAnnotation(annotation)));
        return new ValueSerializer<Object>() {
            @Override
            public void serialize(Object value, JsonGenerator generator, SerializationContext context) {
                JsonNode tree = context.valueToTree(value);
                listPaths.forEach(path -> fill(tree, path, 0, ObjectNode::putArray));
                mapPaths.forEach(path -> fill(tree, path, 0, ObjectNode::putObject));
                context.writeTree(generator, tree);
            }
        };
    }

    /** Writes a value that is no field's, and so has no paths. */
    @Override
    public final void serialize(Object value, JsonGenerator generator, SerializationContext context) {
        context.writeValue(generator, value);
    }

    private static void fill(JsonNode node, String[] path, int step, BiConsumer<ObjectNode, String> putEmpty) {
        if (node.isArray()) {
            node.forEach(item -> fill(item, path, step, putEmpty));
        } else if (node instanceof ObjectNode object) {
            String name = path[step];
            if (name.equals("*")) {
                object.forEach(value -> fill(value, path, step + 1, putEmpty));
            } else if (step < path.length - 1) {
                fill(object.path(name), path, step + 1, putEmpty);
            } else if (!object.has(name)) {
                putEmpty.accept(object, name);
            }
        }
    }

    private static List<String[]> split(String[] paths) {
        return Arrays.stream(paths).map(path -> path.split("\\.", -1)).toList();
    }
}
