package io.kindsmith.codegen.internal.scaffold;

import io.kindsmith.yaml.internal.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks into YAML in which any step may be missing. */
final class Nodes {

    private Nodes() {}

    static @Nullable Node at(@Nullable Node node, String... keys) {
        for (String key : keys) {
            node = node == null ? null : node.get(key);
        }
        return node;
    }

    static List<Node> items(@Nullable Node node) {
        return node instanceof Node.Sequence sequence ? sequence.items() : List.of();
    }
}
