package io.kindsmith.webhook.internal.tree;

import static io.kindsmith.webhook.Yaml.tree;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonPatchTest {

    @Test
    void anItemThatIsAddedInFrontIsOneOperation() {
        assertThat(JsonPatch.between(tree("{a/b: [{name: x}, {name: z}]}"), tree("{a/b: [1, {name: x}, {name: z}]}")))
                .isEqualTo(tree("[{op: add, path: /a~1b/0, value: 1}]"));
    }

    @Test
    void aPatchTurnsAnyTreeIntoTheOther() {
        for (int seed = 0; seed < 2000; seed++) {
            Random random = new Random(seed);
            Object before = Trees.of(Map.of("root", RandomTrees.list(random, 3)));
            Object after = Trees.of(Map.of("root", RandomTrees.list(random, 3)));
            Object patched = Trees.of(before);

            JsonPatch.between(before, after).forEach(operation -> apply(operation, patched));

            assertThat(patched).as("seed %d", seed).isEqualTo(after);
        }
    }

    private static void apply(Object operation, Object root) {
        List<String> path = List.of(Trees.text(operation, "path").substring(1).split("/", -1));
        Object parent = root;
        for (String step : path.subList(0, path.size() - 1)) {
            parent = parent instanceof List<?> list ? list.get(Integer.parseInt(step)) : Trees.at(parent, name(step));
        }
        String last = path.get(path.size() - 1);
        String op = Trees.text(operation, "op");
        if (!op.equals("add")) {
            assertThat(
                            parent instanceof List<?> list
                                    ? list.remove(Integer.parseInt(last))
                                    : Trees.fields(parent).remove(name(last)))
                    .isNotNull();
        }
        if (!op.equals("remove")) {
            Object value = Trees.of(Trees.at(operation, "value"));
            if (parent instanceof List) {
                Trees.items(parent).add(Integer.parseInt(last), value);
            } else {
                Trees.fields(parent).put(name(last), value);
            }
        }
    }

    private static String name(String step) {
        return step.replace("~1", "/").replace("~0", "~");
    }
}
