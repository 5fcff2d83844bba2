package io.kindsmith.codegen.internal.input.java.copy;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
import io.kindsmith.codegen.internal.input.java.javac.NewerClass;
import io.kindsmith.codegen.internal.model.ClassCopy;
import io.kindsmith.codegen.internal.model.CopyPlan;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** Plans a copy of each kind and of all that it holds, and reports what cannot be copied by the shortest way to it. */
public final class CopyPlanner {
    /**
     * A class on the way down from a kind, and the last place on that way that is in the user's own source.
     *
     * @param required whether a copy is sure to need the class
     */
    private record Visit(TypeElement type, String path, Position position, boolean required) {}

    private final Compilation compilation;
    private final Overrides overrides;
    private final TypeGraph graph;
    private final Problems problems;
    private final Problems warnings;

    private final Map<ClassName, Set<String>> parts = new HashMap<>();
    private final Set<TypeElement> reported = new HashSet<>();
    private final Set<TypeElement> planned = new TreeSet<>(Comparator.comparing(Mirrors::name));
    private final Set<String> reflective = new TreeSet<>();

    public CopyPlanner(
            Compilation compilation,
            List<String> immutableTypes,
            Map<String, String> copiers,
            Problems problems,
            Problems warnings) {
        this.compilation = compilation;
        this.overrides = new Overrides(compilation, immutableTypes, copiers, problems);
        this.graph = new TypeGraph(compilation, overrides);
        this.problems = problems;
        this.warnings = warnings;
    }

    /** Whether the user has said how to copy a type or a field. */
    public boolean isOverridden(Element element) {
        return element instanceof TypeElement type
                ? overrides.isImmutable(type.asType()) || overrides.hasCopier(type)
                : Annotation.isOn(element, Overrides.IMMUTABLE);
    }

    public void addKind(TypeElement kind, Position position) {
        if (!overrides.isImmutable(kind.asType()) && !KnownTypes.isFabric8Model(kind, compilation)) {
            add(kind, position);
        }
    }

    private void add(TypeElement root, Position position) {
        Set<String> names = new HashSet<>();
        Set<TypeElement> reached = new HashSet<>();
        Deque<Visit> required =
                new ArrayDeque<>(List.of(new Visit(root, root.getSimpleName().toString(), position, true)));
        Deque<Visit> optional = new ArrayDeque<>();
        // Every required class comes first, so none is taken for an optional one.
        while (!required.isEmpty() || !optional.isEmpty()) {
            Visit visit = (required.isEmpty() ? optional : required).remove();
            if (!reached.add(visit.type())) {
                continue;
            }
            TypeGraph.Node node = graph.node(visit.type());
            Position here = compilation.position(visit.type(), visit.position());
            if (visit.required() && reported.add(visit.type())) {
                node.faults().forEach(fault -> report(fault, visit, here));
                node.unreadable()
                        .forEach((element, newer) -> warnings.add(
                                compilation.position(element, here),
                                NewerClass.TAG,
                                path(visit, element) + " is copied by reflection, and cannot be checked: "
                                        + newer.message()));
            }
            if (node.faults().isEmpty()) {
                planned.add(visit.type());
                names.add(binaryName(visit.type()));
            }
            for (NewerClass newer : node.unreadable().values()) {
                reflective.add(newer.name());
                names.add(newer.name());
            }
            for (TypeGraph.Edge edge : node.edges()) {
                VariableElement field = edge.field();
                Visit next = new Visit(
                        edge.target(),
                        field == null ? visit.path() + "(" + edge.target().getSimpleName() + ")" : path(visit, field),
                        field == null ? here : compilation.position(field, here),
                        visit.required() && edge.required());
                (next.required() ? required : optional).add(next);
            }
        }
        parts.put(ClassName.get(root), Set.copyOf(names));
    }

    public CopyPlan plan() {
        // A copier may serve a class that no annotated kind holds, such as one of the existingClasses.
        overrides.copiedTypes().stream()
                .filter(type -> !Mirrors.isJdk(type))
                .forEach(type -> add(type, Position.of("copiers")));
        List<ClassCopy> classes = new ArrayList<>();
        List<Element> named = new ArrayList<>(overrides.elements());
        for (TypeElement type : planned) {
            TypeGraph.Node node = graph.node(type);
            if (node.reflective()) {
                reflective.add(binaryName(type));
            }
            // Only reflection ends a cycle.
            graph.cyclesThrough(type).stream()
                    .filter(member -> !overrides.hasCopier(member))
                    .forEach(member -> reflective.add(binaryName(member)));
            if (node.copy() != null) {
                classes.add(node.copy());
                for (TypeElement owner : Mirrors.lineage(type)) {
                    if (!Mirrors.isJdk(owner)) {
                        named.addAll(List.of(owner, Objects.requireNonNull(owner.getEnclosingElement())));
                        named.addAll(owner.getEnclosedElements());
                    }
                }
            }
        }
        return new CopyPlan(
                List.copyOf(classes),
                List.copyOf(reflective),
                Map.copyOf(parts),
                overrides.immutables(),
                overrides.supplied(),
                named.stream().anyMatch(compilation.elements()::isDeprecated));
    }

    private String binaryName(TypeElement type) {
        return compilation.elements().getBinaryName(type).toString();
    }

    private static String path(Visit visit, Element element) {
        return visit.path() + (element instanceof VariableElement field ? "." + field.getSimpleName() : "");
    }

    private void report(Fault fault, Visit visit, Position here) {
        Problems.Entry syntaxError = compilation.syntaxError(compilation.file(fault.element()));
        if (syntaxError != null) {
            problems.add(syntaxError.position(), syntaxError.tag(), syntaxError.message());
        } else {
            problems.add(
                    compilation.position(fault.element(), here),
                    fault.tag(),
                    path(visit, fault.element()) + ": " + fault.message());
        }
    }
}
