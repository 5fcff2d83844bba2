package io.kindsmith.codegen.internal.input.java.copy;

import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
import io.kindsmith.codegen.internal.model.ClassCopy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** The classes that need a generated copy, each with the classes that its fields and subtypes lead to. */
final class TypeGraph {
    /** {@code copy} is null for an abstract type, and for one with faults of its own. */
    record Node(@Nullable ClassCopy copy, List<Edge> edges, List<Fault> faults) {}

    /**
     * A way from one class to another.
     *
     * @param field null for the way to a subtype
     * @param required false for a subtype that Jackson never makes, which is left out if it cannot be copied
     */
    record Edge(@Nullable VariableElement field, TypeElement target, boolean required) {}

    private final Compilation compilation;
    private final Overrides overrides;
    private final Lombok lombok;
    private final Map<TypeElement, Node> nodes = new HashMap<>();
    private final Map<TypeElement, List<TypeElement>> subtypes;

    /** Decides whether a transient field is copied. It leaves out transient fields itself, so the question ends. */
    private final @Nullable TypeGraph probe;

    TypeGraph(Compilation compilation, Overrides overrides) {
        this.compilation = compilation;
        this.overrides = overrides;
        this.lombok = new Lombok(compilation);
        this.subtypes = new HashMap<>();
        for (TypeElement type : compilation.declaredTypes()) {
            Mirrors.supertypes(type).stream()
                    .skip(1)
                    .forEach(parent -> subtypes.computeIfAbsent(parent, key -> new ArrayList<>())
                            .add(type));
        }
        this.probe = new TypeGraph(this);
    }

    private TypeGraph(TypeGraph main) {
        this.compilation = main.compilation;
        this.overrides = main.overrides;
        this.lombok = main.lombok;
        this.subtypes = main.subtypes;
        this.probe = null;
    }

    Node node(TypeElement type) {
        Node node = nodes.get(type);
        if (node == null) {
            node = new Walk().analyse(type);
            nodes.put(type, node);
        }
        return node;
    }

    /** Whether neither this class nor any that it requires has a fault. */
    boolean isCopyable(TypeElement type) {
        Set<TypeElement> seen = new HashSet<>(Set.of(type));
        Deque<TypeElement> queue = new ArrayDeque<>(seen);
        while (!queue.isEmpty()) {
            Node node = node(queue.remove());
            if (!node.faults().isEmpty()) {
                return false;
            }
            node.edges().stream()
                    .filter(edge -> edge.required() && seen.add(edge.target()))
                    .forEach(edge -> queue.add(edge.target()));
        }
        return true;
    }

    private boolean isCopyable(Property property) {
        Walk walk = new Walk();
        walk.follow(property);
        return walk.faults.isEmpty()
                && walk.edges.stream().allMatch(edge -> !edge.required() || isCopyable(edge.target()));
    }

    private static boolean isConcrete(TypeElement type) {
        return !type.getKind().isInterface() && !Mirrors.has(type, Modifier.ABSTRACT);
    }

    /** Returns the classes that Jackson's annotations say a value may have. */
    private static List<TypeElement> namedByJackson(Element element) {
        List<TypeElement> named = new ArrayList<>();
        for (Annotation annotation : Annotation.all(element)) {
            if (annotation.name().equals(Annotation.JACKSON + "JsonSubTypes")) {
                annotation.annotations("value").forEach(subtype -> named.addAll(subtype.classes("value")));
            } else if (annotation.name().equals(Annotation.JACKSON + "JsonTypeInfo")) {
                named.addAll(annotation.classes("defaultImpl"));
            } else if (annotation.name().endsWith(".JsonDeserialize")) {
                List.of("as", "contentAs", "keyAs").forEach(key -> named.addAll(annotation.classes(key)));
            }
        }
        return named;
    }

    /** Gathers the edges and faults of one class. */
    private final class Walk {
        private final List<Edge> edges = new ArrayList<>();
        private final List<Fault> faults = new ArrayList<>();
        private final Set<Element> variables = new HashSet<>();

        Node analyse(TypeElement type) {
            ClassCopy copy = null;
            for (TypeElement owner : Mirrors.lineage(type)) {
                if (compilation.syntaxError(compilation.file(owner)) != null) {
                    return new Node(null, List.of(), List.of(new Fault(owner, "SyntaxError", "")));
                }
            }
            if (isConcrete(type)) {
                Members members = new Members(type, compilation, lombok);
                ClassPlanner planner = new ClassPlanner(
                        members, compilation, overrides, property -> probe != null && probe.isCopyable(property));
                copy = planner.plan(faults);
                planner.copiedProperties().forEach(this::follow);
                members.containerArguments().forEach(argument -> follow(argument, type, true));
            }
            followSubtypes(type);
            return new Node(copy, edges, faults);
        }

        private void followSubtypes(TypeElement type) {
            Set<TypeElement> named = new LinkedHashSet<>();
            Mirrors.supertypes(type).forEach(parent -> named.addAll(namedByJackson(parent)));
            type.getPermittedSubclasses().stream()
                    .map(Mirrors::element)
                    .filter(Objects::nonNull)
                    .forEach(named::add);
            named.removeIf(
                    other -> other.equals(type) || !Mirrors.supertypes(other).contains(type));
            List<TypeElement> found = subtypes.getOrDefault(type, List.of()).stream()
                    .filter(TypeGraph::isConcrete)
                    .toList();
            named.forEach(subtype -> follow(subtype.asType(), type, true));
            // With no list of subtypes, any public one may be meant; and if none is public, then the others are.
            boolean open = named.isEmpty()
                    && (!isConcrete(type) || Annotation.isOn(type, Annotation.JACKSON + "JsonTypeInfo"));
            boolean nonePublic =
                    !isConcrete(type) && found.stream().allMatch(subtype -> Mirrors.whyInaccessible(subtype) != null);
            found.forEach(subtype ->
                    followClass(subtype, type, open && (nonePublic || Mirrors.whyInaccessible(subtype) == null)));
            if (!isConcrete(type) && named.isEmpty() && found.isEmpty()) {
                faults.add(new Fault(
                        type,
                        "UncopyableType",
                        Mirrors.name(type)
                                + " is abstract and has no known subtype: list its subtypes in @JsonSubTypes, "
                                + Fault.OTHER_REMEDIES));
            }
        }

        void follow(Property property) {
            if (Annotation.isOn(property.field(), Annotation.JACKSON + "JsonBackReference")) {
                faults.add(new Fault(
                        property.field(),
                        "CyclicReference",
                        "a back reference makes a cycle, whose copy would never end: supply a @CopyMethod for the"
                                + " class that it refers to"));
            }
            List<TypeElement> named = namedByJackson(property.field());
            TypeElement declared = Mirrors.element(property.type());
            named.forEach(subtype -> follow(subtype.asType(), property.field(), true));
            // The field's own list of subtypes stands in for one that its type may lack.
            follow(property.type(), property.field(), named.isEmpty() || (declared != null && isConcrete(declared)));
        }

        private void follow(TypeMirror type, Element from, boolean required) {
            TypeElement element = Mirrors.element(type);
            if (type.getKind() == TypeKind.ARRAY) {
                follow(((ArrayType) type).getComponentType(), from, required);
            } else if (type instanceof WildcardType wildcard && wildcard.getExtendsBound() != null) {
                follow(wildcard.getExtendsBound(), from, required);
            } else if (type instanceof TypeVariable variable && variables.add(variable.asElement())) {
                // The arguments are followed where the class is used; the bound only helps a raw use.
                follow(variable.getUpperBound(), from, false);
            } else if (element != null && !overrides.isImmutable(type) && !overrides.hasCopier(element)) {
                followClass(element, from, required);
                ((DeclaredType) type).getTypeArguments().forEach(argument -> follow(argument, from, required));
            }
            // An unresolved type is one that is about to be generated, or else an error for the compiler to report.
        }

        private void followClass(TypeElement type, Element from, boolean required) {
            VariableElement field = from instanceof VariableElement variable ? variable : null;
            if (overrides.isImmutable(type.asType())
                    || overrides.hasCopier(type)
                    || KnownTypes.isCopiedByRuntime(type)) {
                return;
            }
            if (KnownTypes.isFabric8Model(type, compilation)) {
                subtypes.getOrDefault(type, List.of()).stream()
                        .filter(TypeGraph::isConcrete)
                        .forEach(subtype -> followClass(subtype, from, false));
            } else if (!Mirrors.isJdk(type)) {
                edges.add(new Edge(field, type, required));
            } else if (required) {
                faults.add(new Fault(
                        from,
                        "UncopyableType",
                        Mirrors.name(type) + " cannot be copied: use another type, supply a @CopyMethod for it, or mark"
                                + " the field @Immutable to share its value or transient to leave it out"));
            }
        }
    }
}
