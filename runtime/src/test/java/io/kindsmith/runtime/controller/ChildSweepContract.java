package io.kindsmith.runtime.controller;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.client.InvalidException;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.internal.json.JsonTrees;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Removes and changes each field of a child of each common kind, as far as the server allows. */
abstract class ChildSweepContract extends ChildrenTestBase {
    ChildSweepContract(KubernetesExtension cluster) {
        super(cluster);
    }

    static Stream<Named<String>> children() throws IOException {
        try (InputStream in = ChildSweepContract.class.getResourceAsStream("/controller/children.json")) {
            return Trees.list(JsonTrees.parse(new String(in.readAllBytes(), UTF_8))).stream()
                    .map(child -> Named.of(String.valueOf(Trees.map(child).get("kind")), JsonTrees.write(child)));
        }
    }

    @ParameterizedTest
    @MethodSource("children")
    void undoesEveryEditAndThenSendsNothing(String json) {
        HasMetadata wanted = cluster.client().getKubernetesSerialization().unmarshal(json);
        sweep(ResourceType.of(wanted.getClass()), json);
    }

    private <C extends HasMetadata> void sweep(ResourceType<C> type, String json) {
        var keeper = keeper(type);
        C wanted = parse(type, json);
        Map<String, Object> made = content(keeper, keeper.apply(wanted));
        assertInStep(type, wanted);

        List<Map<String, Object>> edits = new ArrayList<>();
        addEdits("", content(keeper, wanted), edits);
        int accepted = 0;
        for (Map<String, Object> edit : edits) {
            try {
                keeper.client.patch(wanted.getMetadata().getName(), Patch.json(List.of(edit)), SOMEBODY);
            } catch (InvalidException refused) {
                continue;
            }
            accepted++;
            assertThat(content(keeper, keeper.apply(wanted))).as("%s", edit).isEqualTo(made);
        }
        assertThat(accepted).isPositive();
        assertInStep(type, wanted);
    }

    /** Has the fields that a wanted object may set. */
    private static <C extends HasMetadata> Map<String, Object> content(Keeper<C> keeper, C child) {
        Map<String, Object> tree = Trees.of(keeper.informer, child);
        tree.keySet().removeAll(Set.of("apiVersion", "kind", "status"));
        Map<String, Object> metadata = Trees.map(tree.remove("metadata"));
        metadata.keySet().retainAll(Set.of("labels", "annotations", "finalizers"));
        Trees.map(metadata, "annotations").remove("deprecated.daemonset.template.generation");
        tree.put("metadata", metadata);
        return tree;
    }

    private static void addEdits(String path, Object value, List<Map<String, Object>> edits) {
        if (path.matches(".*/(\\d+/name|topologyKey)")) {
            // An item with another key would be somebody else's.
            return;
        }
        if (!path.isEmpty() && !path.equals("/metadata")) {
            edits.add(Map.of("op", "remove", "path", path));
        }
        if (value instanceof Map) {
            Trees.map(value).forEach((name, field) -> addEdits(path + "/" + name, field, edits));
        } else if (value instanceof List<?> items) {
            for (int i = 0; i < items.size(); i++) {
                addEdits(path + "/" + i, items.get(i), edits);
            }
        } else if (!path.contains("/finalizers/")) {
            edits.add(Map.of("op", "add", "path", path, "value", changed(value)));
        }
    }

    private static Object changed(Object value) {
        if (value instanceof Boolean flag) {
            return !flag;
        }
        if (value instanceof Number number) {
            return number.intValue() + 1;
        }
        // This is also a quantity, and base64.
        return "1000";
    }
}
