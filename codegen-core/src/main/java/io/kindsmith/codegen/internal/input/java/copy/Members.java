package io.kindsmith.codegen.internal.input.java.copy;

import com.sun.source.tree.MethodTree;
import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.input.java.javac.Bodies;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * A class's fields, inherited ones first, each with its accessors. In source, an accessor counts only if its body just
 * passes the value on. In a class file, where no body can be seen, its name and type decide.
 */
final class Members {
    private final TypeElement type;
    private final Compilation compilation;
    private final Lombok lombok;
    private final Types types;

    /** The class and its superclasses, nearest first, up to one that the JDK or fabric8 supplies. */
    private final List<TypeElement> owners = new ArrayList<>();

    private final Map<VariableElement, String> getters = new HashMap<>();
    private final Map<VariableElement, String> setters = new HashMap<>();
    private final Set<VariableElement> exposed = new HashSet<>();
    private final Set<String> overridden = new HashSet<>();
    private final List<Property> properties = new ArrayList<>();
    private @Nullable TypeElement base;

    Members(TypeElement type, Compilation compilation, Lombok lombok) {
        this.type = type;
        this.compilation = compilation;
        this.lombok = lombok;
        this.types = compilation.types();
        for (TypeElement owner : Mirrors.lineage(type)) {
            if (Mirrors.isJdk(owner) || KnownTypes.isFabric8Model(owner, compilation)) {
                base = owner;
                break;
            }
            owners.add(owner);
        }
        owners.forEach(this::findAccessors);
        for (TypeElement owner : owners) {
            properties.addAll(0, fields(owner).stream().map(this::property).toList());
        }
    }

    TypeElement type() {
        return type;
    }

    Lombok lombok() {
        return lombok;
    }

    List<Property> properties() {
        return properties;
    }

    /** Returns the nearest superclass whose fields are not among the properties. */
    @Nullable
    TypeElement base() {
        return base;
    }

    /** For a class that extends one of the JDK's collections or maps, returns the types of what it holds. */
    List<? extends TypeMirror> containerArguments() {
        if (base == null || !KnownTypes.CONTAINERS.contains(Mirrors.name(base))) {
            return List.of();
        }
        DeclaredType self = (DeclaredType) type.asType();
        return base.getTypeParameters().stream()
                .map(parameter -> types.asMemberOf(self, parameter))
                .toList();
    }

    /** Returns the property that a name means in the body of {@code owner}. */
    @Nullable
    Property resolve(TypeElement owner, String name) {
        VariableElement field = field(owner, name);
        return properties.stream()
                .filter(property -> property.field().equals(field))
                .findFirst()
                .orElse(null);
    }

    /** Returns a field with the methods that are named after it. Jackson reads the annotations of all as one. */
    Stream<Element> withAccessors(Property property) {
        String pattern = "(get|set|is)" + Pattern.quote(upperFirst(property.name()));
        return Stream.concat(
                Stream.of(property.field()),
                ElementFilter.methodsIn(property.owner().getEnclosedElements()).stream()
                        .filter(method -> method.getSimpleName().toString().matches(pattern)));
    }

    TypeMirror typeOf(Element member) {
        return types.asMemberOf((DeclaredType) type.asType(), member);
    }

    /** Compares by name, since the compiler takes an unresolved type for the same as any other. */
    String erasure(TypeMirror mirror) {
        if (mirror.getKind() == TypeKind.ARRAY) {
            return erasure(((ArrayType) mirror).getComponentType()) + "[]";
        }
        TypeMirror erased = mirror.getKind() == TypeKind.TYPEVAR ? types.erasure(mirror) : mirror;
        return erased instanceof DeclaredType declared
                ? declared.asElement().toString()
                : erased.getKind().name();
    }

    boolean isCallable(ExecutableElement method) {
        return Mirrors.has(method, Modifier.PUBLIC)
                && method.getThrownTypes().stream()
                        .allMatch(thrown -> Mirrors.isSubtype(Mirrors.element(thrown), "java.lang.RuntimeException"));
    }

    private List<VariableElement> fields(TypeElement owner) {
        // CustomResource's constructor works out its final fields from the class alone.
        boolean customResource = Mirrors.name(owner).equals(Mirrors.CUSTOM_RESOURCE);
        return Mirrors.instanceFields(owner).stream()
                .filter(field -> !(customResource && Mirrors.has(field, Modifier.FINAL)) && !lombok.isLazy(field))
                .toList();
    }

    private Property property(VariableElement field) {
        boolean hidden = !field.equals(field(type, field.getSimpleName().toString()));
        boolean bound = Annotation.all(field).stream()
                        .anyMatch(annotation -> annotation.name().matches(".*\\.jackson\\..*\\.Json(?!Ignore$).*"))
                || owners.stream().anyMatch(owner -> Annotation.isOn(owner, Annotation.JACKSON + "JsonAutoDetect"));
        return new Property(
                field,
                typeOf(field),
                lombok.isPublic(field) && !hidden,
                lombok.isFinal(field),
                getters.get(field),
                setters.get(field),
                bound || exposed.contains(field) || lombok.isPublic(field));
    }

    private void findAccessors(TypeElement owner) {
        List<ExecutableElement> methods = new ArrayList<>(ElementFilter.methodsIn(owner.getEnclosedElements()));
        // Of two accessors for one field, the conventional one is the likelier to stay.
        methods.sort(Comparator.comparing(
                method -> !method.getSimpleName().toString().matches("(get|set|is).*")));
        for (ExecutableElement method : methods) {
            if (!Mirrors.has(method, Modifier.STATIC)) {
                examine(owner, method);
            }
        }
        for (VariableElement field : fields(owner)) {
            lombok.getter(field).ifPresent(getter -> {
                exposed.add(field);
                if (overridden.add(getter.name() + "[]") && getter.plain()) {
                    getters.putIfAbsent(field, getter.name());
                }
            });
            lombok.setter(field).ifPresent(setter -> {
                exposed.add(field);
                if (overridden.add(setter.name() + List.of(erasure(typeOf(field)))) && setter.plain()) {
                    setters.putIfAbsent(field, setter.name());
                }
            });
        }
    }

    private void examine(TypeElement owner, ExecutableElement method) {
        String name = method.getSimpleName().toString();
        ExecutableType signature = (ExecutableType) typeOf(method);
        List<String> parameters =
                signature.getParameterTypes().stream().map(this::erasure).toList();
        MethodTree tree =
                compilation.tree(method) instanceof MethodTree found && found.getBody() != null ? found : null;
        if (tree != null && isCallable(method) && Bodies.onlyCallsSuper(tree)) {
            return;
        }
        boolean inForce = overridden.add(name + parameters);
        boolean reads = parameters.isEmpty();
        VariableElement named = parameters.size() > 1 ? null : namedBy(owner, name, reads);
        if (named != null) {
            exposed.add(named);
        }
        if (tree != null && isDataMethod(method)) {
            Bodies.names(tree.getBody()).stream()
                    .map(used -> field(owner, used))
                    .filter(Objects::nonNull)
                    .forEach(exposed::add);
        }
        if (!inForce || parameters.size() > 1 || !isCallable(method)) {
            return;
        }
        VariableElement field =
                tree == null ? named : field(owner, reads ? Bodies.returnedField(tree) : Bodies.storedField(tree));
        if (field != null
                && erasure(typeOf(field)).equals(reads ? erasure(signature.getReturnType()) : parameters.get(0))) {
            exposed.add(field);
            (reads ? getters : setters).putIfAbsent(field, name);
        }
    }

    private static boolean isDataMethod(ExecutableElement method) {
        return Annotation.all(method).stream()
                        .anyMatch(annotation -> annotation.name().matches(".*\\.Json(?!Ignore$)\\w+"))
                || (Mirrors.has(method, Modifier.PUBLIC)
                        && method.getSimpleName().toString().matches("(get|set|is)\\p{Lu}.*"));
    }

    /** Returns the field of {@code owner} whose accessor would by convention have this name. */
    private @Nullable VariableElement namedBy(TypeElement owner, String method, boolean reads) {
        List<String> stems = List.of(method, method.replaceFirst(reads ? "^(get|is)" : "^set", ""));
        List<VariableElement> fields = fields(owner);
        for (String stem : stems) {
            for (VariableElement field : fields) {
                if (upperFirst(stem).equals(upperFirst(field.getSimpleName().toString()))) {
                    return field;
                }
            }
        }
        return fields.stream()
                .filter(field -> field.getSimpleName()
                        .toString()
                        .replaceFirst("^(_|is(?=\\p{Lu}))", "")
                        .equalsIgnoreCase(stems.get(1)))
                .findFirst()
                .orElse(null);
    }

    static String upperFirst(String name) {
        return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    private @Nullable VariableElement field(TypeElement owner, @Nullable String name) {
        for (TypeElement next : Mirrors.lineage(owner)) {
            for (VariableElement field : Mirrors.instanceFields(next)) {
                if (name != null && field.getSimpleName().contentEquals(name)) {
                    return field;
                }
            }
        }
        return null;
    }
}
