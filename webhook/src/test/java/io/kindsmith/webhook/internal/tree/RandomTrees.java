package io.kindsmith.webhook.internal.tree;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Trees from so few names and values that two of them have much in common, and lists have duplicates. */
public final class RandomTrees {
    private RandomTrees() {}

    public static List<Object> list(Random random, int depth) {
        return Stream.generate(() -> value(random, depth - 1))
                .limit(random.nextInt(5))
                .toList();
    }

    private static Object value(Random random, int depth) {
        return switch (random.nextInt(depth > 0 ? 7 : 3)) {
            case 0 -> (long) random.nextInt(3);
            case 1 -> "s" + random.nextInt(3);
            case 2 -> Trees.NULL;
            case 3 -> list(random, depth);
            default -> {
                Map<String, Object> fields = new TreeMap<>();
                for (String name : List.of("name", "a/b", "~1")) {
                    Trees.set(fields, name, random.nextInt(3) == 0 ? null : value(random, depth - 1));
                }
                yield fields;
            }
        };
    }
}
