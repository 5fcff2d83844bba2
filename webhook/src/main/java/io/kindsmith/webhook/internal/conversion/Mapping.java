package io.kindsmith.webhook.internal.conversion;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.internal.json.JsonCodec;
import io.kindsmith.runtime.internal.json.JsonException;
import io.kindsmith.webhook.internal.tree.Binding;
import io.kindsmith.webhook.internal.tree.Edits;
import io.kindsmith.webhook.internal.tree.ItemMatcher;
import io.kindsmith.webhook.internal.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One direction between two versions: the fields that are carried over, then the author's function. It may lose data,
 * which {@link Step} makes up for.
 */
public record Mapping<A extends HasMetadata, B extends HasMetadata>(
        ResourceType<A> from,
        Schema fromSchema,
        ResourceType<B> to,
        Schema toSchema,
        @Nullable BiConsumer<A, B> function) {

    private static final List<String> NEVER_NULL = List.of("spec", "status");
    private static final Set<Object> ZERO_VALUES = Set.of(0L, false, "", List.of(), Trees.NULL);

    /**
     * An object, and what it was read from.
     *
     * @param fitting the tree without the values that the class cannot hold
     * @param tree that, with an empty spec and status where it has none
     */
    private record Bound<T>(T object, Map<String, Object> fitting, Map<String, Object> tree) {}

    /** Returns a new tree, or throws {@link IllegalArgumentException} or whatever the function does. */
    Map<String, Object> apply(Map<String, Object> source, JsonCodec codec) {
        if (function == null) {
            return carry(source);
        }
        Binding<A> sourceClass = new Binding<>(codec, from.javaType());
        Binding<B> targetClass = new Binding<>(codec, to.javaType());
        // A failure here fails every list with this object in it, so a value that needs no function passes it by.
        Bound<A> input = bind(
                sourceClass, source, fromSchema, (with, without) -> !carry(with).equals(carry(without)));
        Map<String, Object> carried = carry(input.fitting());
        // What only the target's class cannot hold is left out, for Step to keep.
        Bound<B> output = bind(targetClass, carried, toSchema, (with, without) -> true);

        Map<String, Object> read = sourceClass.write(input.object());
        Map<String, Object> before = targetClass.write(output.object());
        function.accept(input.object(), output.object());
        Map<String, Object> after = targetClass.write(output.object());
        checkMetadata(before, after);

        Object preset = withPresets(output.tree(), before, input.tree(), read);
        Map<String, Object> result = Trees.with(Edits.apply(preset, before, after), "apiVersion", to.apiVersion());
        for (String name : NEVER_NULL) {
            if (!source.containsKey(name)
                    && (Objects.equals(before.get(name), after.get(name)) || isZero(result.get(name)))) {
                result.remove(name);
            }
        }
        return input.fitting().equals(source) ? result : Trees.fields(Edits.apply(result, carried, carry(source)));
    }

    private Map<String, Object> carry(Map<String, Object> source) {
        return Trees.with(fromSchema.carry(source, toSchema), "apiVersion", to.apiVersion());
    }

    /**
     * A class may hold less than its schema, as an {@code Integer} does.
     *
     * @param mayOmit takes the tree with such a value and without it
     */
    private static <T> Bound<T> bind(
            Binding<T> binding,
            Map<String, Object> tree,
            Schema schema,
            BiPredicate<Map<String, Object>, Map<String, Object>> mayOmit) {
        Map<String, Object> fitting = tree;
        while (true) {
            try {
                return readPadded(binding, fitting, schema);
            } catch (JsonException e) {
                Map<String, Object> smaller = Trees.fields(Trees.of(fitting));
                if (!removeScalar(smaller, "." + e.field()) || !mayOmit.test(fitting, smaller)) {
                    throw new IllegalArgumentException(binding.describe(e), e);
                }
                fitting = smaller;
            }
        }
    }

    /** Gives the function an empty spec and status, since server-side apply converts objects that lack them. */
    private static <T> Bound<T> readPadded(Binding<T> binding, Map<String, Object> tree, Schema schema) {
        Map<String, Object> padded = new TreeMap<>(tree);
        NEVER_NULL.stream()
                .filter(name -> schema.field(name).isObject())
                .forEach(name -> padded.putIfAbsent(name, Map.of()));
        try {
            return new Bound<>(binding.read(padded), tree, padded);
        } catch (JsonException maybeForTheEmptyOne) {
            return new Bound<>(binding.read(tree), tree, tree);
        }
    }

    /** The path is as {@code .spec.ports[0].port}, in which a name may have dots of its own. */
    private static boolean removeScalar(Object tree, String path) {
        for (Map.Entry<String, Object> field : Trees.fields(tree).entrySet()) {
            String step = "." + field.getKey();
            if (path.equals(step) && isScalar(field.getValue())) {
                Trees.fields(tree).remove(field.getKey());
                return true;
            } else if (path.startsWith(step) && removeScalar(field.getValue(), path.substring(step.length()))) {
                return true;
            }
        }
        List<Object> items = Trees.items(tree);
        for (int i = 0; i < items.size(); i++) {
            String step = "[" + i + "]";
            if (path.equals(step) && isScalar(items.get(i))) {
                items.remove(i);
                return true;
            } else if (path.startsWith(step)) {
                return removeScalar(items.get(i), path.substring(step.length()));
            }
        }
        return false;
    }

    /**
     * Adds what the target's class writes for an absent field, such as an {@code int}'s zero: the function may have set
     * the same value, which would not show as a change. If the source's class presets it too, it stays absent.
     */
    private static Object withPresets(Object tree, Object written, @Nullable Object source, @Nullable Object read) {
        if (tree.equals(written)) {
            return tree;
        } else if (tree instanceof Map) {
            Map<String, Object> fields = new TreeMap<>(Trees.fields(tree));
            Trees.fields(written).forEach((name, value) -> {
                Object present = fields.get(name);
                Object inSource = Trees.at(source, name);
                if (present != null) {
                    fields.put(name, withPresets(present, value, inSource, Trees.at(read, name)));
                } else if (!value.equals(Trees.NULL) && (inSource != null || !value.equals(Trees.at(read, name)))) {
                    fields.put(name, value);
                }
            });
            return fields;
        } else if (tree instanceof List) {
            List<Object> items = new ArrayList<>(Trees.items(tree));
            List<@Nullable Object> writtenItems = aligned(written, items);
            List<@Nullable Object> sourceItems = aligned(source, items);
            List<@Nullable Object> readItems = aligned(read, items);
            for (int i = 0; i < items.size(); i++) {
                Object item = writtenItems.get(i);
                if (item != null) {
                    items.set(i, withPresets(items.get(i), item, sourceItems.get(i), readItems.get(i)));
                }
            }
            return items;
        }
        return tree;
    }

    /** Returns each item's counterpart in {@code list}, or null. */
    private static List<@Nullable Object> aligned(@Nullable Object list, List<Object> items) {
        List<@Nullable Object> counterparts = new ArrayList<>();
        for (int origin : ItemMatcher.align(Trees.items(list), items)) {
            counterparts.add(
                    origin == ItemMatcher.NEW ? null : Trees.items(list).get(origin));
        }
        return counterparts;
    }

    /** The API server would undo or refuse any other change. */
    private static void checkMetadata(Map<String, Object> before, Map<String, Object> after) {
        for (String name : Trees.names(before.get("metadata"), after.get("metadata"))) {
            if (!name.equals("labels")
                    && !name.equals("annotations")
                    && !Objects.equals(Trees.at(before, "metadata", name), Trees.at(after, "metadata", name))) {
                throw new IllegalArgumentException(
                        "the function changed metadata." + name + ", but may change only labels and annotations");
            }
        }
    }

    private static boolean isZero(@Nullable Object tree) {
        return tree instanceof Map
                ? Trees.fields(tree).values().stream().allMatch(Mapping::isZero)
                : tree == null || ZERO_VALUES.contains(tree);
    }

    private static boolean isScalar(Object tree) {
        return !(tree instanceof Map || tree instanceof List);
    }
}
