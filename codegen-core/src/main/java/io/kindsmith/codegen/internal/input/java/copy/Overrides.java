package io.kindsmith.codegen.internal.input.java.copy;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.Tree;
import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
import io.kindsmith.codegen.internal.input.java.javac.NewerClass;
import io.kindsmith.codegen.internal.model.CopyPlan;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** What users say about copying: which types are immutable, and which have a copier of their own. */
final class Overrides {
    static final String IMMUTABLE = "io.kindsmith.runtime.copy.Immutable";
    private static final String COPY_METHOD = "io.kindsmith.runtime.copy.CopyMethod";
    private static final String DEEP_COPYABLE = "io.kindsmith.runtime.copy.DeepCopyable";

    private final Compilation compilation;
    private final Problems problems;
    private final Set<TypeElement> immutables = new TreeSet<>(Comparator.comparing(Mirrors::name));
    private final Map<TypeElement, ExecutableElement> copiers = new TreeMap<>(Comparator.comparing(Mirrors::name));

    Overrides(Compilation compilation, List<String> immutableTypes, Map<String, String> methods, Problems problems) {
        this.compilation = compilation;
        this.problems = problems;
        for (String name : immutableTypes) {
            Optional.ofNullable(find(name, Position.of("immutableTypes"))).ifPresent(immutables::add);
        }
        new TreeMap<>(methods).forEach(this::addConfigured);
        for (TypeElement owner : compilation.declaredTypes()) {
            for (ExecutableElement method : ElementFilter.methodsIn(owner.getEnclosedElements())) {
                if (Annotation.isOn(method, COPY_METHOD)) {
                    add(method, compilation.position(method, Position.of("copiers")));
                }
            }
        }
    }

    /** Whether every value of this type can be shared. */
    boolean isImmutable(TypeMirror type) {
        TypeElement element = Mirrors.element(type);
        if (element == null) {
            return type.getKind().isPrimitive();
        }
        return !copiers.containsKey(element)
                && (KnownTypes.isImmutable(element)
                        || Mirrors.supertypes(element).stream()
                                .anyMatch(parent -> immutables.contains(parent) || Annotation.isOn(parent, IMMUTABLE)));
    }

    /** Whether a method of the user's copies this type. */
    boolean hasCopier(TypeElement type) {
        if (Mirrors.supertypes(type).stream().anyMatch(copiers::containsKey)) {
            return true;
        }
        // A class from a jar brings its own along.
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            if (Annotation.isOn(method, COPY_METHOD) && type.equals(copiedType(method))) {
                copiers.put(type, method);
                return true;
            }
        }
        return Mirrors.isSubtype(type, DEEP_COPYABLE) && !leavesItToDeepCopy(type);
    }

    /** Returns the types that have a copy method so far. */
    List<TypeElement> copiedTypes() {
        return List.copyOf(copiers.keySet());
    }

    List<ClassName> immutables() {
        return immutables.stream().map(ClassName::get).toList();
    }

    List<CopyPlan.Supplied> supplied() {
        List<CopyPlan.Supplied> supplied = new ArrayList<>();
        copiers.forEach((type, method) -> supplied.add(new CopyPlan.Supplied(
                ClassName.get(type),
                !type.getTypeParameters().isEmpty(),
                ClassName.get(owner(method)),
                method.getSimpleName().toString())));
        return supplied;
    }

    /** Returns all that generated code names on account of these overrides. */
    List<Element> elements() {
        List<Element> elements = new ArrayList<>(immutables);
        copiers.forEach((type, method) -> elements.addAll(List.of(type, method, owner(method))));
        return elements;
    }

    /** {@code deepCopy() { return DeepCopy.of(this); }} asks for a generated copy, and would never end without one. */
    private boolean leavesItToDeepCopy(TypeElement type) {
        for (TypeElement owner : Mirrors.supertypes(type)) {
            for (ExecutableElement method : ElementFilter.methodsIn(owner.getEnclosedElements())) {
                if (method.getSimpleName().contentEquals("deepCopy")
                        && method.getParameters().isEmpty()) {
                    Tree tree = compilation.tree(method);
                    return tree != null && tree.toString().contains("DeepCopy.of(this)");
                }
            }
        }
        return false;
    }

    private void addConfigured(String typeName, String reference) {
        Position setting = Position.of("copiers");
        String[] parts = reference.strip().split("#", -1);
        TypeElement type = find(typeName, setting);
        if (parts.length != 2) {
            problems.add(
                    setting, "InvalidCopier", "\"" + reference + "\" names no method: write com.acme.Copiers#method");
            return;
        }
        TypeElement owner = find(parts[0], setting);
        if (type != null && owner != null) {
            ElementFilter.methodsIn(owner.getEnclosedElements()).stream()
                    .filter(method -> method.getSimpleName().contentEquals(parts[1]) && type.equals(copiedType(method)))
                    .findFirst()
                    .ifPresentOrElse(
                            method -> add(method, setting),
                            () -> problems.add(
                                    setting,
                                    "InvalidCopier",
                                    Mirrors.name(owner) + " needs the method public static " + type.getSimpleName()
                                            + " " + parts[1] + "(" + type.getSimpleName()
                                            + " source), with no throws clause"));
        }
    }

    private void add(ExecutableElement method, Position position) {
        String name = owner(method).getSimpleName() + "." + method.getSimpleName();
        TypeElement type = copiedType(method);
        if (type == null) {
            problems.add(
                    position,
                    "InvalidCopier",
                    name
                            + " must be public and static, take one object, return the same class and have no throws clause");
        } else if (isAccessible(owner(method), position) && isAccessible(type, position)) {
            ExecutableElement other = copiers.putIfAbsent(type, method);
            if (immutables.contains(type) || (other != null && !other.equals(method))) {
                problems.add(
                        position,
                        "InvalidCopier",
                        name + " copies " + Mirrors.name(type) + ", which "
                                + (other == null
                                        ? "is among the immutableTypes"
                                        : owner(other).getSimpleName() + "." + other.getSimpleName() + " copies too")
                                + ": remove one");
            }
        }
    }

    private static @Nullable TypeElement copiedType(ExecutableElement method) {
        TypeElement type = Mirrors.element(method.getReturnType());
        boolean fits = type != null
                && method.getModifiers().containsAll(Set.of(Modifier.PUBLIC, Modifier.STATIC))
                && method.getThrownTypes().isEmpty()
                && method.getParameters().size() == 1
                && type.equals(Mirrors.element(method.getParameters().get(0).asType()));
        return fits ? type : null;
    }

    private @Nullable TypeElement find(String name, Position setting) {
        TypeElement type = compilation.find(name.strip());
        Optional<NewerClass> newer = type == null ? compilation.findNewer(name.strip()) : Optional.empty();
        if (newer.isPresent()) {
            problems.add(setting, NewerClass.TAG, newer.get().message());
        } else if (type == null) {
            problems.add(setting, "UnknownClass", "there is no class \"" + name + "\": give its qualified name");
        }
        return type != null && isAccessible(type, setting) ? type : null;
    }

    private boolean isAccessible(TypeElement type, Position position) {
        String why = Mirrors.whyInaccessible(type);
        if (why != null) {
            problems.add(position, "InaccessibleClass", why);
        }
        return why == null;
    }

    private static TypeElement owner(ExecutableElement method) {
        return (TypeElement) Objects.requireNonNull(method.getEnclosingElement());
    }
}
