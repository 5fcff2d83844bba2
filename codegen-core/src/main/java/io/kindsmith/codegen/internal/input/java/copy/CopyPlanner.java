package io.kindsmith.codegen.internal.input.java.copy;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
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
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** Plans a copy of each kind and of all that it holds, and reports what cannot be copied by the shortest way to it. */
public final class CopyPlanner {
    /** A class on the way down from a kind, and the last place on that way that is in the user's own source. */
    private record Visit(TypeElement type, String path, Position position) {}

    private final Compilation compilation;
    private final Overrides overrides;
    private final TypeGraph graph;
    private final Problems problems;
    private final Map<ClassName, Set<ClassName>> parts = new HashMap<>();
    private final Set<TypeElement> reported = new HashSet<>();
    private final Set<TypeElement> planned = new TreeSet<>(Comparator.comparing(Mirrors::name));

    public CopyPlanner(
            Compilation compilation, List<String> immutableTypes, Map<String, String> copiers, Problems problems) {
        this.compilation = compilation;
        this.overrides = new Overrides(compilation, immutableTypes, copiers, problems);
        this.graph = new TypeGraph(compilation, overrides);
        this.problems = problems;
    }

    public void addKind(TypeElement kind, Position position) {
        if (overrides.isImmutable(kind.asType())
                || overrides.hasCopier(kind)
                || KnownTypes.isFabric8Model(kind, compilation)) {
            return;
        }
        Set<TypeElement> reached = new HashSet<>(Set.of(kind));
        Deque<Visit> queue =
                new ArrayDeque<>(List.of(new Visit(kind, kind.getSimpleName().toString(), position)));
        while (!queue.isEmpty()) {
            Visit visit = queue.remove();
            TypeGraph.Node node = graph.node(visit.type());
            Position here = compilation.position(visit.type(), visit.position());
            if (reported.add(visit.type())) {
                node.faults().forEach(fault -> report(fault, visit, here));
            }
            for (TypeGraph.Edge edge : node.edges()) {
                if ((edge.required() || graph.isCopyable(edge.target())) && reached.add(edge.target())) {
                    VariableElement field = edge.field();
                    queue.add(new Visit(
                            edge.target(),
                            visit.path()
                                    + (field == null
                                            ? "(" + edge.target().getSimpleName() + ")"
                                            : "." + field.getSimpleName()),
                            field == null ? here : compilation.position(field, here)));
                }
            }
        }
        planned.addAll(reached);
        parts.put(
                ClassName.get(kind),
                Set.copyOf(reached.stream().map(ClassName::get).toList()));
    }

    public CopyPlan plan() {
        List<ClassCopy> classes = new ArrayList<>();
        List<Element> named = new ArrayList<>(overrides.elements());
        for (TypeElement type : planned) {
            Optional.ofNullable(graph.node(type).copy()).ifPresent(classes::add);
            for (TypeElement owner : Mirrors.lineage(type)) {
                if (!Mirrors.isJdk(owner)) {
                    named.addAll(List.of(owner, Objects.requireNonNull(owner.getEnclosingElement())));
                    named.addAll(owner.getEnclosedElements());
                }
            }
        }
        return new CopyPlan(
                List.copyOf(classes),
                Map.copyOf(parts),
                overrides.immutables(),
                overrides.supplied(),
                named.stream().anyMatch(compilation.elements()::isDeprecated));
    }

    private void report(Fault fault, Visit visit, Position here) {
        Problems.Entry syntaxError = compilation.syntaxError(compilation.file(fault.element()));
        if (syntaxError != null) {
            problems.add(syntaxError.position(), syntaxError.tag(), syntaxError.message());
        } else {
            String path = visit.path()
                    + (fault.element() instanceof VariableElement field ? "." + field.getSimpleName() : "");
            problems.add(compilation.position(fault.element(), here), fault.tag(), path + ": " + fault.message());
        }
    }
}
