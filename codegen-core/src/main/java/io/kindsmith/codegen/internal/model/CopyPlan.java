package io.kindsmith.codegen.internal.model;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How the objects of annotated kinds are copied.
 *
 * @param classes each class that gets a method, in the order of their names
 * @param reflective the binary names of the types that the runtime copies by reflection, in order
 * @param parts for each kind and each type with a copier, the binary names of all that it may hold, and its own
 * @param immutables types that the settings declare immutable
 * @param deprecated whether the plan names anything deprecated
 */
public record CopyPlan(
        List<ClassCopy> classes,
        List<String> reflective,
        Map<ClassName, Set<String>> parts,
        List<ClassName> immutables,
        List<Supplied> supplied,
        boolean deprecated) {

    public static final CopyPlan EMPTY = new CopyPlan(List.of(), List.of(), Map.of(), List.of(), List.of(), false);

    /** A static method that the user supplies to copy {@code type} and its subtypes. */
    public record Supplied(ClassName type, boolean generic, ClassName owner, String method) {}
}
