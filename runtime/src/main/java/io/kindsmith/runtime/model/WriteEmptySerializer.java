package io.kindsmith.runtime.model;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.node.ObjectNode;

/** Carries out {@link WriteEmpty}. */
final class WriteEmptySerializer extends ValueSerializer<Object> {
    private final List<String[]> lists;
    private final List<String[]> maps;

    /** Jackson starts with this one, and then asks for one that knows its field. */
    WriteEmptySerializer() {
        this(new String[0], new String[0]);
    }

    private WriteEmptySerializer(String[] lists, String[] maps) {
        this.lists = split(lists);
        this.maps = split(maps);
    }

    @Override
    public ValueSerializer<?> createContextual(SerializationContext context, BeanProperty property) {
        WriteEmpty paths = property.getAnnotation(WriteEmpty.class);
        return new WriteEmptySerializer(paths.lists(), paths.maps());
    }

    @Override
    public void serialize(Object value, JsonGenerator generator, SerializationContext context) {
        JsonNode tree = context.valueToTree(value);
        lists.forEach(path -> fill(tree, path, 0, ObjectNode::putArray));
        maps.forEach(path -> fill(tree, path, 0, ObjectNode::putObject));
        context.writeTree(generator, tree);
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
