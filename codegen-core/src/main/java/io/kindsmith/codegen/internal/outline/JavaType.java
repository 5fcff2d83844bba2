package io.kindsmith.codegen.internal.outline;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A field's type, as in {@code Map<String, List<Port>>}.
 *
 * @param containers the lists and maps around the leaf, the outermost first
 * @param leaf the simple name of a generated class, of a class in {@code java.lang} or {@code byte[]}; any other class
 *     by its qualified name
 */
public record JavaType(List<Container> containers, String leaf) {
    public static final JavaType OBJECT = of("Object");

    /** No generated class can have one of these names. */
    private static final Set<String> BUILT_IN = Set.of("String", "Boolean", "Integer", "Long", "Object", "byte[]");

    public enum Container {
        LIST,
        MAP
    }

    public static JavaType of(String leaf) {
        return new JavaType(List.of(), leaf);
    }

    public boolean hasGeneratedLeaf() {
        return !leaf.contains(".") && !BUILT_IN.contains(leaf);
    }

    public boolean is(Container container) {
        return !containers.isEmpty() && containers.get(0) == container;
    }

    /** Returns the type of this list's items or this map's values. */
    public JavaType element() {
        return new JavaType(containers.subList(1, containers.size()), leaf);
    }

    public JavaType within(Container container) {
        return new JavaType(
                Stream.concat(Stream.of(container), containers.stream()).toList(), leaf);
    }

    @Override
    public String toString() {
        return containers.stream()
                        .map(container -> container == Container.LIST ? "List<" : "Map<String, ")
                        .collect(Collectors.joining())
                + leaf
                + ">".repeat(containers.size());
    }
}
