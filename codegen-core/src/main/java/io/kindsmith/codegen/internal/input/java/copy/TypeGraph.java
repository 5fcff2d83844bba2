package io.kindsmith.codegen.internal.input.java.copy;

import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
import io.kindsmith.codegen.internal.input.java.javac.NewerClass;
import io.kindsmith.codegen.internal.model.ClassCopy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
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

/**
 * The classes that need a copy, each with the classes that its fields and subtypes lead to. The module's own get a
 * generated method where one can be written. The rest are left to the runtime's reflection, and so is a dependency's
 * class: its accessors' bodies cannot be seen, and its next release may have more fields.
 */
final class TypeGraph {
    /**
     * @param copy null if no method is generated for the class
     * @param reflective whether the runtime copies it by reflection
     * @param unreadable the classes in its fields that the compiler is too old to read
     */
    record Node(
            @Nullable ClassCopy copy,
            boolean reflective,
            List<Edge> edges,
            List<Fault> faults,
            Map<Element, NewerClass> unreadable) {}

    /**
     * A way from one class to another.
     *
     * @param field null for the way to a subtype
     * @param required false if the copy may never take it, so that a fault beyond it fails no build
     * @param back whether Jackson does not follow it, so that objects may form a cycle through it
     */
    record Edge(@Nullable VariableElement field, TypeElement target, boolean required, boolean back) {}

    private static final String GENERATED_MODEL = "io.kindsmith.runtime.model.Model";

    private final Compilation compilation;
    private final Overrides overrides;
    private final Lombok lombok;
    private final Map<TypeElement, Node> nodes = new HashMap<>();

    /** Decides whether a transient field is copied. It leaves out transient fields itself, so the question ends. */
    private final @Nullable TypeGraph probe;

    TypeGraph(Compilation compilation, Overrides overrides) {
        this.compilation = compilation;
        this.overrides = overrides;
        this.lombok = new Lombok(compilation);
        this.probe = new TypeGraph(this);
    }

    private TypeGraph(TypeGraph main) {
        this.compilation = main.compilation;
        this.overrides = main.overrides;
        this.lombok = main.lombok;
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

    /** Returns the classes whose objects may lie on a cycle that a field of {@code type} closes. */
    List<TypeElement> cyclesThrough(TypeElement type) {
        return node(type).edges().stream()
                .filter(Edge::back)
                .filter(edge -> reachable(edge.target(), any -> true).contains(type))
                .flatMap(edge -> reachable(edge.target(), any -> true).stream())
                .distinct()
                .filter(other -> reachable(other, any -> true).contains(type))
                .toList();
    }

    /** Whether neither this class nor any that it requires has a fault. */
    private boolean isCopyable(TypeElement type) {
        return requiredBy(type).stream().allMatch(next -> node(next).faults().isEmpty());
    }

    private Set<TypeElement> requiredBy(TypeElement type) {
        return reachable(type, Edge::required);
    }

    private Set<TypeElement> reachable(TypeElement type, Predicate<Edge> taken) {
        Set<TypeElement> seen = new HashSet<>(Set.of(type));
        Deque<TypeElement> queue = new ArrayDeque<>(seen);
        while (!queue.isEmpty()) {
            node(queue.remove()).edges().stream()
                    .filter(edge -> taken.test(edge) && seen.add(edge.target()))
                    .forEach(edge -> queue.add(edge.target()));
        }
        return seen;
    }

    /** Whether a field holds plain data. Reflection could copy a connection too, but nobody wants that of a transient. */
    private boolean holdsData(Property property) {
        Walk walk = new Walk();
        walk.follow(property, true);
        return walk.faults.isEmpty()
                && !walk.reflective
                && walk.edges.stream()
                        .filter(Edge::required)
                        .flatMap(edge -> requiredBy(edge.target()).stream())
                        .allMatch(this::isData);
    }

    private boolean isData(TypeElement type) {
        Node node = node(type);
        return node.faults().isEmpty()
                && (!node.reflective()
                        || (isConcrete(type)
                                ? planner(new Members(type, compilation, lombok))
                                                .plan()
                                        != null
                                : !Annotation.namedClasses(type).isEmpty()
                                        || !type.getPermittedSubclasses().isEmpty()));
    }

    private ClassPlanner planner(Members members) {
        return new ClassPlanner(
                members, compilation, overrides, property -> probe != null && probe.holdsData(property));
    }

    private static boolean isConcrete(TypeElement type) {
        return !type.getKind().isInterface() && !Mirrors.has(type, Modifier.ABSTRACT);
    }

    private boolean isOwn(Element element) {
        return compilation.file(element) != null;
    }

    /** Whether a field may hold anything as far as the build can tell: it is a dependency's, or is no plain JSON. */
    private boolean isOpaque(Members members, Property property) {
        // A type variable's argument is chosen by the subclass, as in CustomResource<Spec, Status>.
        Element chooser = property.field().asType().getKind() == TypeKind.TYPEVAR ? members.type() : property.field();
        return !isOwn(chooser) || !Bindings.goesByType(members, property);
    }

    /** Gathers the edges and faults of one class. */
    private final class Walk {
        private final List<Edge> edges = new ArrayList<>();
        private final List<Fault> faults = new ArrayList<>();
        private final Map<Element, NewerClass> unreadable = new LinkedHashMap<>();
        private final Set<Element> variables = new HashSet<>();
        private @Nullable TypeElement holder;
        private boolean reflective;
        private boolean back;
        /** Whether what is being followed may hold anything, so that no type in it is a fault. */
        private boolean opaque;

        Node analyse(TypeElement type) {
            holder = type;
            ClassCopy copy = null;
            if (overrides.hasCopier(type)) {
                // The copier may hand any part back to DeepCopy.
                new Members(type, compilation, lombok).properties().forEach(property -> follow(property, false));
                compilation.subtypes(type).forEach(subtype -> followClass(subtype, type, false));
                Annotation.namedClasses(type).forEach(subtype -> followClass(subtype, type, false));
                return new Node(null, false, edges, List.of(), Map.of());
            }
            Fault unseen = whyUnseen(type);
            if (unseen != null) {
                return new Node(null, false, List.of(), List.of(unseen), Map.of());
            }
            if (isConcrete(type)) {
                copy = plan(type);
            } else {
                reflective = !isOwn(type);
            }
            followSubtypes(type);
            return new Node(copy, reflective, edges, faults, unreadable);
        }

        /** Returns why the fields of one of the module's classes cannot be known, or null if they can. */
        private @Nullable Fault whyUnseen(TypeElement type) {
            List<TypeElement> lineage = Mirrors.lineage(type);
            for (TypeElement owner : lineage) {
                if (compilation.syntaxError(compilation.file(owner)) != null) {
                    return new Fault(owner, "SyntaxError", "");
                }
            }
            TypeMirror missing = Mirrors.unresolvedSuperclass(type);
            if (missing == null || !isConcrete(type) || !isOwn(lineage.get(lineage.size() - 1))) {
                return null;
            }
            return compilation
                    .findNewer(missing, lineage.get(lineage.size() - 1))
                    .map(newer -> new Fault(type, NewerClass.TAG, newer.message()))
                    .orElseGet(() -> new Fault(
                            type,
                            "UnresolvedSuperclass",
                            Mirrors.name(type) + " extends " + missing + ", whose fields cannot be seen before it is"
                                    + " generated or added as a dependency: hold it in a field instead, or supply a"
                                    + " @CopyMethod for the class"));
        }

        private @Nullable ClassCopy plan(TypeElement type) {
            Members members = new Members(type, compilation, lombok);
            ClassPlanner planner = planner(members);
            ClassCopy copy = planner.plan();
            if (copy != null && copy.creation() instanceof ClassCopy.Creation.Share && isOwn(type)) {
                return copy;
            }
            List<Property> properties = members.properties();
            boolean inheritsUnseen = properties.stream()
                    .map(Property::owner)
                    .anyMatch(owner -> !isOwn(owner) && !Mirrors.name(owner).equals(Mirrors.CUSTOM_RESOURCE));
            reflective = copy == null || !isOwn(type) || inheritsUnseen;
            for (Property property : reflective ? properties : planner.copiedProperties()) {
                boolean leftOut = reflective
                        && Mirrors.has(property.field(), Modifier.TRANSIENT)
                        && (probe == null || !probe.holdsData(property));
                if (!leftOut && !Annotation.isOn(property.field(), Overrides.IMMUTABLE)) {
                    opaque = isOpaque(members, property);
                    back = Bindings.mayPointBack(members, property);
                    follow(property, true);
                }
            }
            if (Mirrors.isInner(type) && type.getEnclosingElement() instanceof TypeElement outer) {
                edges.add(new Edge(null, outer, false, true));
            }
            back = false;
            opaque = !isOwn(type);
            members.containerArguments().forEach(argument -> follow(argument, type, true));
            // Where a module hides the fields from the runtime, the accessors are still better than JSON.
            return isOwn(type) || compilation.isClosed(type) ? copy : null;
        }

        private void followSubtypes(TypeElement type) {
            opaque = !isOwn(type);
            Set<TypeElement> named = new LinkedHashSet<>();
            Mirrors.supertypes(type).forEach(parent -> named.addAll(Annotation.namedClasses(parent)));
            type.getPermittedSubclasses().stream()
                    .map(Mirrors::element)
                    .filter(Objects::nonNull)
                    .forEach(named::add);
            named.removeIf(
                    other -> other.equals(type) || !Mirrors.supertypes(other).contains(type));
            List<TypeElement> found = compilation.subtypes(type).stream()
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
            if (isConcrete(type) || !named.isEmpty() || !found.isEmpty() || reflective) {
                return;
            }
            if (Stream.concat(Mirrors.supertypes(type).stream(), type.getEnclosedElements().stream())
                    .anyMatch(Bindings::isCustomised)) {
                reflective = true;
            } else {
                faults.add(new Fault(
                        type,
                        "UncopyableType",
                        Mirrors.name(type) + " is abstract and has no known subtype: list its subtypes in"
                                + " @JsonSubTypes, or supply a @CopyMethod for it"));
            }
        }

        void follow(Property property, boolean required) {
            List<TypeElement> named = Annotation.namedClasses(property.field());
            TypeElement declared = Mirrors.element(property.type());
            named.forEach(subtype -> follow(subtype.asType(), property.field(), required));
            // The field's own list of subtypes stands in for one that its type may lack.
            follow(
                    property.type(),
                    property.field(),
                    required && (named.isEmpty() || (declared != null && isConcrete(declared))));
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
            } else if (element != null && !overrides.isImmutable(type)) {
                followClass(element, from, required);
                boolean needed = required && !overrides.hasCopier(element);
                ((DeclaredType) type).getTypeArguments().forEach(argument -> follow(argument, from, needed));
            } else {
                // Any other unresolved type is about to be generated, or else an error for the compiler to report.
                compilation
                        .findNewer(type, isOwn(from) || holder == null ? from : holder)
                        .ifPresent(newer -> unreadable.put(from, newer));
            }
        }

        private void followClass(TypeElement type, Element from, boolean required) {
            VariableElement field = from instanceof VariableElement variable ? variable : null;
            boolean copier = overrides.hasCopier(type);
            if (overrides.isImmutable(type.asType())
                    || KnownTypes.isCopiedByRuntime(type)
                    || Mirrors.isSubtype(type, GENERATED_MODEL)
                    || (copier && Mirrors.isJdk(type))) {
                return;
            }
            if (KnownTypes.isFabric8Model(type, compilation)) {
                compilation.subtypes(type).stream()
                        .filter(TypeGraph::isConcrete)
                        .forEach(subtype -> followClass(subtype, from, false));
            } else if (!Mirrors.isJdk(type) && !KnownTypes.isService(type)) {
                edges.add(new Edge(field, type, required && !copier && !opaque, back));
                reflective |=
                        !reflective && opaque && !copier && field != null && probe != null && !probe.isCopyable(type);
            } else if (required && !copier && (opaque || KnownTypes.needsJson(type) || KnownTypes.isService(type))) {
                reflective = true;
            } else if (required && !copier) {
                faults.add(new Fault(
                        from,
                        "UncopyableType",
                        Mirrors.name(type) + " cannot be copied: use another type, "
                                + (field != null && isOwn(field)
                                        ? "supply a @CopyMethod for it, or mark the field transient to leave it out"
                                        : "or supply a @CopyMethod for it")));
            }
        }
    }
}
