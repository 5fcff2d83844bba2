package io.kindsmith.codegen.internal.input.java.copy;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.VariableTree;
import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.input.java.javac.Bodies;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Where a field that a copy cannot set gets its value from. */
enum Initialization {
    /** The same value in every object, so there is nothing to copy. */
    CONSTANT,
    /** A new collection or map, which can be filled. */
    FRESH_CONTAINER,
    /** Probably the same in the copy, since it follows from the class or from other fields. */
    DERIVED,
    /** Anything else, such as a random id or the time. */
    UNKNOWN;

    private static final String UNMODIFIABLE =
            "(?s)([\\w.]*\\.)?((List|Set|Map|Immutable\\w+)\\.(of|copyOf)|Collections\\.(empty|unmodifiable|singleton)|Arrays\\.asList).*";

    static Initialization of(Property property, TypeElement copied, Compilation compilation) {
        TypeElement type = Mirrors.element(property.type());
        boolean container = Mirrors.isSubtype(type, "java.util.Collection") || Mirrors.isSubtype(type, "java.util.Map");
        if (property.field().getConstantValue() != null) {
            return CONSTANT;
        }
        if (!(compilation.tree(property.field()) instanceof VariableTree declaration)) {
            return container ? FRESH_CONTAINER : DERIVED;
        }
        ExpressionTree initializer = declaration.getInitializer();
        if (initializer != null && !Annotation.isOn(property.field(), "lombok.Builder.Default")) {
            if (!Bodies.computes(initializer) || initializer instanceof LambdaExpressionTree) {
                return CONSTANT;
            }
            return classify(initializer, List.of(), property, container);
        }
        Set<Initialization> ways = EnumSet.noneOf(Initialization.class);
        for (ExecutableElement constructor :
                ElementFilter.constructorsIn(property.owner().getEnclosedElements())) {
            if (compilation.tree(constructor) instanceof MethodTree tree) {
                for (Bodies.Assignment assignment : Bodies.assignments(tree)) {
                    if (assignment.field().equals(property.name())) {
                        // A superclass's argument is often fixed by the subclass, as in super("circle").
                        boolean given = property.owner().equals(copied)
                                && Bodies.parameters(tree).stream()
                                        .anyMatch(name -> Bodies.passesOn(assignment.value(), name));
                        ways.add(
                                given
                                        ? UNKNOWN
                                        : classify(assignment.value(), Bodies.parameters(tree), property, container));
                    }
                }
            }
        }
        if (ways.isEmpty()) {
            return property.owner().equals(copied) ? UNKNOWN : DERIVED;
        }
        return ways.size() == 1 ? ways.iterator().next() : UNKNOWN;
    }

    private static Initialization classify(
            ExpressionTree value, List<String> parameters, Property property, boolean container) {
        String text = value.toString();
        if (container && text.matches(UNMODIFIABLE)) {
            return DERIVED;
        }
        if (container && (value instanceof NewClassTree || value instanceof MethodInvocationTree)) {
            return FRESH_CONTAINER;
        }
        Set<String> inputs = new HashSet<>(parameters);
        inputs.addAll(List.of("class", "getClass", "super"));
        Mirrors.instanceFields(property.owner())
                .forEach(field -> inputs.add(field.getSimpleName().toString()));
        return !Bodies.computes(value) || !Collections.disjoint(inputs, Bodies.names(value)) ? DERIVED : UNKNOWN;
    }

    /** Whether this is the map of unknown properties, made once and then only added to. */
    static boolean isAnyGetter(Property property, Lombok lombok, Compilation compilation) {
        if (!(compilation.tree(property.field()) instanceof VariableTree field)
                || !(field.getInitializer() instanceof NewClassTree)) {
            return false;
        }
        List<ExecutableElement> methods =
                new ArrayList<>(ElementFilter.methodsIn(property.owner().getEnclosedElements()));
        methods.addAll(ElementFilter.constructorsIn(property.owner().getEnclosedElements()));
        return Mirrors.has(property.field(), Modifier.PRIVATE)
                && Mirrors.isSubtype(Mirrors.element(property.type()), "java.util.Map")
                && lombok.setter(property.field()).isEmpty()
                && methods.stream()
                        .anyMatch(method -> method.getSimpleName().toString().equals(property.getter())
                                && Annotation.isOn(method, Annotation.JACKSON + "JsonAnyGetter"))
                && methods.stream()
                        .noneMatch(method -> compilation.tree(method) instanceof MethodTree tree
                                && Bodies.assignments(tree).stream()
                                        .anyMatch(
                                                assignment -> assignment.field().equals(property.name())));
    }
}
