package io.kindsmith.codegen.internal.input.java.javac;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Questions about types that go by name, since the compiler takes an unresolved type for a subtype of everything. */
public final class Mirrors {
    public static final String CUSTOM_RESOURCE = "io.fabric8.kubernetes.client.CustomResource";

    private Mirrors() {}

    public static String name(TypeElement type) {
        return type.getQualifiedName().toString();
    }

    /** Returns the class or interface of a type, or null for any other type and for an unresolved one. */
    public static @Nullable TypeElement element(TypeMirror type) {
        return type.getKind() == TypeKind.DECLARED ? (TypeElement) ((DeclaredType) type).asElement() : null;
    }

    /** Returns a class and its resolved superclasses, the nearest first. */
    public static List<TypeElement> lineage(TypeElement type) {
        List<TypeElement> lineage = new ArrayList<>();
        for (TypeElement next = type; next != null && !lineage.contains(next); next = element(next.getSuperclass())) {
            lineage.add(next);
        }
        return lineage;
    }

    /** Returns a type and all that it extends and implements. */
    public static Set<TypeElement> supertypes(TypeElement type) {
        Set<TypeElement> all = new LinkedHashSet<>();
        addSupertypes(type, all);
        return all;
    }

    private static void addSupertypes(@Nullable TypeElement type, Set<TypeElement> all) {
        if (type != null && all.add(type)) {
            addSupertypes(element(type.getSuperclass()), all);
            type.getInterfaces().forEach(parent -> addSupertypes(element(parent), all));
        }
    }

    public static boolean isSubtype(@Nullable TypeElement type, String parent) {
        return type != null
                && supertypes(type).stream()
                        .anyMatch(next -> next.getQualifiedName().contentEquals(parent));
    }

    /** Returns the superclass, at any height, that the compiler could not find; or null. */
    public static @Nullable TypeMirror unresolvedSuperclass(TypeElement type) {
        List<TypeElement> lineage = lineage(type);
        TypeMirror top = lineage.get(lineage.size() - 1).getSuperclass();
        return top.getKind() == TypeKind.ERROR ? top : null;
    }

    public static List<VariableElement> instanceFields(TypeElement type) {
        return ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                .filter(field -> !has(field, Modifier.STATIC))
                .toList();
    }

    public static boolean has(Element element, Modifier modifier) {
        return element.getModifiers().contains(modifier);
    }

    public static boolean isJdk(TypeElement type) {
        return name(type).matches("(java|javax\\.(xml|security|naming|net|crypto|sql)|jdk|sun)\\..*");
    }

    /** Returns why code in another package cannot name a type, with the remedy; or null if it can. */
    public static @Nullable String whyInaccessible(TypeElement type) {
        Element element = type;
        for (; element instanceof TypeElement outer; element = outer.getEnclosingElement()) {
            if (!has(outer, Modifier.PUBLIC)) {
                return name(outer) + " is not public, and generated code is in another package: make it public";
            }
        }
        return element instanceof PackageElement home && home.isUnnamed()
                ? name(type) + " is in the unnamed package, which generated code cannot import: move it to a package"
                : null;
    }

    /** Whether objects of this class belong to an object of the class around it. */
    public static boolean isInner(TypeElement type) {
        return type.getKind() == ElementKind.CLASS && type.getNestingKind().isNested() && !has(type, Modifier.STATIC);
    }

    /** Whether code in another package can write this type out. */
    public static boolean isNameable(TypeMirror mirror) {
        TypeElement element = element(mirror);
        if (element != null) {
            return whyInaccessible(element) == null
                    && ((DeclaredType) mirror).getTypeArguments().stream().allMatch(Mirrors::isNameable);
        } else if (mirror instanceof WildcardType wildcard) {
            return wildcard.getSuperBound() == null
                    && (wildcard.getExtendsBound() == null || isNameable(wildcard.getExtendsBound()));
        }
        return mirror instanceof ArrayType array
                ? isNameable(array.getComponentType())
                : mirror.getKind() != TypeKind.ERROR;
    }
}
