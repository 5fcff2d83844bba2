package io.kindsmith.codegen.internal.input.java.copy;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.input.java.javac.Bodies;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
import io.kindsmith.codegen.internal.model.ClassCopy;
import io.kindsmith.codegen.internal.model.ClassCopy.Creation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Finds the constructors, static methods and builders whose every argument is one of the class's fields. */
final class Creators {
    private record Match(Property property, boolean altered) {}

    private final Members members;
    private final Compilation compilation;
    private final TypeElement type;
    private final List<Creator> found = new ArrayList<>();

    private Creators(Members members, Compilation compilation) {
        this.members = members;
        this.compilation = compilation;
        this.type = members.type();
    }

    static List<Creator> of(Members members, Compilation compilation) {
        Creators creators = new Creators(members, compilation);
        creators.addAll();
        return creators.found;
    }

    private void addAll() {
        LombokCreators lombok = new LombokCreators(members, compilation);
        for (ExecutableElement constructor : ElementFilter.constructorsIn(type.getEnclosedElements())) {
            boolean implicit = compilation.elements().getOrigin(constructor) == Elements.Origin.MANDATED
                    && type.getKind() != ElementKind.RECORD;
            if (implicit && lombok.addsConstructor()) {
                continue;
            }
            if (members.isCallable(constructor)) {
                addCall(constructor, null);
            } else if (compilation.tree(constructor) != null) {
                // Only in source can one see what becomes of the arguments.
                addHiddenCall(constructor);
            }
            addLombokBuilder(constructor);
        }
        found.addAll(lombok.creators());
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            if (!Mirrors.has(method, Modifier.STATIC)) {
                continue;
            }
            TypeElement result = Mirrors.element(method.getReturnType());
            if (type.equals(result)) {
                // Any other static method may hand out a shared object.
                if (members.isCallable(method) && isFactory(method)) {
                    addCall(method, method.getSimpleName().toString());
                }
                addLombokBuilder(method);
            } else if (result != null
                    && isNamedLikeABuilder(result)
                    && method.getParameters().isEmpty()
                    && members.isCallable(method)) {
                addBuilder(
                        result,
                        null,
                        method.getSimpleName().toString(),
                        !method.getTypeParameters().isEmpty());
            }
        }
        for (TypeElement builder : builderClasses()) {
            if (!Mirrors.isInner(builder)
                    && ElementFilter.constructorsIn(builder.getEnclosedElements()).stream()
                            .anyMatch(constructor ->
                                    constructor.getParameters().isEmpty() && members.isCallable(constructor))) {
                addBuilder(
                        builder,
                        ClassName.get(builder),
                        "",
                        !builder.getTypeParameters().isEmpty());
            }
        }
    }

    private boolean isFactory(ExecutableElement method) {
        if (Annotation.isOn(method, Annotation.JACKSON + "JsonCreator")) {
            return true;
        }
        return compilation.tree(method) instanceof MethodTree tree
                ? tree.getBody() != null && tree.getBody().toString().contains("return new " + type.getSimpleName())
                : !method.getParameters().isEmpty()
                        && method.getSimpleName().toString().matches("of|create");
    }

    private Set<TypeElement> builderClasses() {
        Set<TypeElement> builders = new LinkedHashSet<>();
        Annotation.all(type).stream()
                .filter(annotation -> annotation.name().endsWith(".JsonDeserialize"))
                .forEach(annotation -> builders.addAll(annotation.classes("builder")));
        ElementFilter.typesIn(type.getEnclosedElements()).stream()
                .filter(Creators::isNamedLikeABuilder)
                .forEach(builders::add);
        builders.removeIf(builder -> Mirrors.has(builder, Modifier.ABSTRACT));
        // Lombok completes a builder that the source only begins, and hides its constructor.
        boolean lombok = Stream.concat(Stream.of(type), type.getEnclosedElements().stream())
                .anyMatch(element -> Annotation.isOn(element, "lombok.Builder"));
        return lombok ? Set.of() : builders;
    }

    private static boolean isNamedLikeABuilder(TypeElement candidate) {
        return candidate.getSimpleName().toString().endsWith("Builder");
    }

    private void addCall(ExecutableElement executable, @Nullable String factory) {
        List<Match> matches = matchAll(executable);
        if (matches != null) {
            found.add(creator(matches, values -> new Creation.Call(factory, values)));
        }
    }

    private void addHiddenCall(ExecutableElement constructor) {
        List<Match> matches = matchAll(constructor);
        if (matches != null) {
            List<TypeMirror> parameters = constructor.getParameters().stream()
                    .map(VariableElement::asType)
                    .toList();
            Creator.hidden(properties(matches), altered(matches), parameters, compilation.types())
                    .ifPresent(found::add);
        }
    }

    /** Lombok's {@code @Builder} on a constructor or a static method has one method for each parameter. */
    private void addLombokBuilder(ExecutableElement executable) {
        Optional<Annotation> builder =
                Annotation.on(executable, "lombok.Builder").filter(LombokCreators::isUsable);
        List<Match> matches = builder.isPresent() && compilation.tree(executable) != null ? matchAll(executable) : null;
        if (matches != null) {
            List<String> names = executable.getParameters().stream()
                    .map(p -> p.getSimpleName().toString())
                    .toList();
            found.add(creator(matches, values -> LombokCreators.build(builder.orElseThrow(), type, names, values)));
        }
    }

    private void addBuilder(TypeElement builder, @Nullable ClassName builderClass, String start, boolean generic) {
        List<ExecutableElement> methods =
                ElementFilter.methodsIn(compilation.elements().getAllMembers(builder)).stream()
                        .filter(method -> members.isCallable(method) && !Mirrors.has(method, Modifier.STATIC))
                        .toList();
        Optional<String> finish = methods.stream()
                .filter(method -> method.getParameters().isEmpty())
                .filter(method ->
                        type.equals(Mirrors.element(compilation.types().erasure(method.getReturnType()))))
                .map(method -> method.getSimpleName().toString())
                .min(Comparator.comparing((String name) -> !name.equals("build"))
                        .thenComparing(name -> name));
        if (finish.isEmpty() || Mirrors.whyInaccessible(builder) != null) {
            return;
        }
        List<Match> matches = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Property property : members.properties()) {
            methods.stream()
                    .filter(method -> method.getParameters().size() == 1
                            && method.getReturnType().getKind() != TypeKind.VOID)
                    .filter(method -> accepts(method.getParameters().get(0).asType(), property))
                    .map(method -> method.getSimpleName().toString())
                    .filter(name -> property.isCalled(name)
                            || name.replaceFirst("^(with|set)", "").equals(Members.upperFirst(property.name())))
                    .min(Comparator.naturalOrder())
                    .ifPresent(name -> {
                        // What becomes of a value on its way through a builder cannot be seen.
                        matches.add(new Match(property, compilation.tree(builder) != null));
                        names.add(name);
                    });
        }
        found.add(creator(
                matches, values -> new Creation.Build(builderClass, start, generic, names, values, finish.get())));
    }

    private static Creator creator(List<Match> matches, Function<List<ClassCopy.Value>, Creation> creation) {
        return new Creator(properties(matches), altered(matches), false, creation);
    }

    private static List<Property> properties(List<Match> matches) {
        return matches.stream().map(Match::property).toList();
    }

    private static Set<Property> altered(List<Match> matches) {
        return Set.copyOf(properties(matches.stream().filter(Match::altered).toList()));
    }

    private @Nullable List<Match> matchAll(ExecutableElement executable) {
        List<Match> matches = new ArrayList<>();
        for (int i = 0; i < executable.getParameters().size(); i++) {
            Match match = match(executable, i, new HashSet<>());
            if (match == null || !accepts(executable.getParameters().get(i).asType(), match.property())) {
                return null;
            }
            matches.add(match);
        }
        return matches;
    }

    /** Finds the field in which a parameter ends up: by what the body does, and failing that by name. */
    private @Nullable Match match(ExecutableElement executable, int index, Set<ExecutableElement> callers) {
        TypeElement owner = (TypeElement) Objects.requireNonNull(executable.getEnclosingElement());
        String name = executable.getParameters().get(index).getSimpleName().toString();
        MethodTree tree = compilation.tree(executable) instanceof MethodTree method ? method : null;
        if (owner.getKind() == ElementKind.RECORD && isCanonical(executable, owner)) {
            return new Match(members.properties().get(index), tree != null && Bodies.reassigns(tree, name));
        }
        Property derived = null;
        if (tree != null && callers.add(executable)) {
            for (Bodies.Assignment assignment : Bodies.assignments(tree)) {
                Property target = members.resolve(owner, assignment.field());
                if (target != null && Bodies.passesOn(assignment.value(), name)) {
                    return new Match(target, !assignment.always() || Bodies.reassigns(tree, name));
                } else if (derived == null && Bodies.names(assignment.value()).contains(name)) {
                    derived = target;
                }
            }
            Match chained = matchChained(owner, tree, name, callers);
            if (chained != null) {
                return chained;
            }
        }
        for (String alias : names(executable, index)) {
            for (Property property : members.properties()) {
                if (property.isCalled(alias)) {
                    return new Match(property, tree != null);
                }
            }
        }
        return derived == null ? null : new Match(derived, true);
    }

    private boolean isCanonical(ExecutableElement executable, TypeElement record) {
        return executable.getKind() == ElementKind.CONSTRUCTOR
                && executable.getParameters().stream()
                        .map(p -> members.erasure(p.asType()))
                        .toList()
                        .equals(Mirrors.instanceFields(record).stream()
                                .map(f -> members.erasure(f.asType()))
                                .toList());
    }

    private @Nullable Match matchChained(
            TypeElement owner, MethodTree tree, String name, Set<ExecutableElement> callers) {
        MethodInvocationTree call = Bodies.chainedCall(tree);
        TypeElement callee = call == null || Bodies.is(call.getMethodSelect(), "this")
                ? owner
                : Mirrors.element(owner.getSuperclass());
        if (call == null || callee == null) {
            return null;
        }
        List<ExecutableElement> targets = ElementFilter.constructorsIn(callee.getEnclosedElements()).stream()
                .filter(constructor -> constructor.getParameters().size()
                        == call.getArguments().size())
                .toList();
        for (int i = 0; targets.size() == 1 && i < call.getArguments().size(); i++) {
            if (Bodies.is(call.getArguments().get(i), name)) {
                return match(targets.get(0), i, callers);
            }
        }
        return null;
    }

    private static List<String> names(ExecutableElement executable, int index) {
        VariableElement parameter = executable.getParameters().get(index);
        List<String> names = new ArrayList<>(List.of(parameter.getSimpleName().toString()));
        Annotation.on(parameter, Annotation.JACKSON + "JsonProperty")
                .flatMap(json -> json.text("value"))
                .ifPresent(names::add);
        Annotation.on(executable, "java.beans.ConstructorProperties")
                .flatMap(properties ->
                        properties.texts("value").stream().skip(index).findFirst())
                .ifPresent(names::add);
        return names;
    }

    private boolean accepts(TypeMirror parameter, Property property) {
        Types types = compilation.types();
        return members.erasure(parameter).equals(members.erasure(property.type()))
                || (property.type().getKind() != TypeKind.ERROR
                        && parameter.getKind() != TypeKind.ERROR
                        // A null could not be unboxed.
                        && (property.type().getKind().isPrimitive()
                                || !parameter.getKind().isPrimitive())
                        && types.isAssignable(property.type(), types.erasure(parameter)));
    }
}
