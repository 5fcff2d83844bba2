package io.kindsmith.codegen.internal.lock;

import io.kindsmith.codegen.internal.outline.Outline;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows a version's fields from its kinds, to find one place where each class is used: the one that it had, so that
 * its heading does not change, or else the first that is met.
 */
final class Places {
    /** A chain of components can be thousands long, and its paths would swamp the file. */
    private static final int MAX_LENGTH = 200;

    private record Place(String path, Outline.Type type) {}

    private Places() {}

    /** Returns a path such as {@code Shop.spec.ports} by class name. It is empty if it would be too long. */
    static Map<String, String> of(Outline.Version version) {
        return walk(version, (path, field) -> version.leafOf(field.type()));
    }

    /** The same, where {@code classOf} says which class the field at a path holds. Retired entries are left out. */
    static Map<String, String> walk(
            Outline.Version version, BiFunction<String, Outline.Field, Outline.@Nullable Type> classOf) {
        Map<String, String> paths = new HashMap<>();
        Deque<Place> queue = new ArrayDeque<>();
        version.kinds().forEach((name, kind) -> {
            if (!kind.type().retired()) {
                queue.add(new Place(name, kind.type()));
            }
        });
        Deque<Place> fallbacks = new ArrayDeque<>();
        Consumer<Place> settle = place -> {
            if (paths.putIfAbsent(place.type().name(), place.path()) == null) {
                queue.add(place);
            }
        };
        while (!queue.isEmpty()) {
            Place owner = queue.remove();
            owner.type().fields().forEach((name, field) -> {
                String path = child(owner.path(), name);
                Outline.Type type =
                        !field.retired() && field.type().hasGeneratedLeaf() ? classOf.apply(path, field) : null;
                if (type != null && (type.place().isEmpty() || type.place().equals(path))) {
                    settle.accept(new Place(path, type));
                } else if (type != null) {
                    fallbacks.add(new Place(path, type));
                }
            });
            while (queue.isEmpty() && !fallbacks.isEmpty()) {
                settle.accept(fallbacks.remove());
            }
        }
        return paths;
    }

    private static String child(String path, String field) {
        String longer = path + "." + (field.contains(".") ? Line.quote(field) : Line.spell(field));
        return path.isEmpty() || longer.length() > MAX_LENGTH ? "" : longer;
    }
}
