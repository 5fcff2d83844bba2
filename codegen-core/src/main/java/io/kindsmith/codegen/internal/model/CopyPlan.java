package io.kindsmith.codegen.internal.model;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How the objects of annotated kinds are copied.
 *
 * @param classes each class that is copied field by field, in the order of their names
 * @param parts for each kind's class, all the classes that its objects may hold, itself among them
 * @param immutables types that the settings declare immutable
 * @param deprecated whether the plan names anything deprecated
 */
public record CopyPlan(
        List<ClassCopy> classes,
        Map<ClassName, Set<ClassName>> parts,
        List<ClassName> immutables,
        List<Supplied> supplied,
        boolean deprecated) {

    public static final CopyPlan EMPTY = new CopyPlan(List.of(), Map.of(), List.of(), List.of(), false);

    /** A static method that the user supplies to copy {@code type} and its subtypes. */
    public record Supplied(ClassName type, boolean generic, ClassName owner, String method) {}
}
