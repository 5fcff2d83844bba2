package io.kindsmith.codegen.internal.input.java;

import io.kindsmith.codegen.internal.input.java.copy.KnownTypes;
import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** The subresources that fabric8's CRD generator gives a class. */
record Subresources(boolean status, boolean scale) {
    private static final List<String> SCALE = List.of("SpecReplicas", "StatusReplicas", "LabelSelector");

    static Subresources of(TypeElement kind, Compilation compilation) {
        return new Subresources(hasStatus(kind, compilation), marksScale(kind.asType(), compilation, new HashSet<>()));
    }

    /** Whether Jackson writes a property named status whose type is not Void. */
    private static boolean hasStatus(TypeElement kind, Compilation compilation) {
        List<Element> members = new ArrayList<>();
        for (TypeElement owner : Mirrors.supertypes(kind)) {
            members.addAll(Mirrors.instanceFields(owner));
            ElementFilter.methodsIn(owner.getEnclosedElements()).stream()
                    .filter(method -> !Mirrors.has(method, Modifier.STATIC))
                    .forEach(members::add);
        }
        // An annotation on a field, getter or setter holds for all three.
        Map<String, List<Element>> properties = new LinkedHashMap<>();
        members.forEach(member -> properties
                .computeIfAbsent(implicitName(member), name -> new ArrayList<>())
                .add(member));
        for (Map.Entry<String, List<Element>> property : properties.entrySet()) {
            List<Element> parts = property.getValue();
            String name = parts.stream()
                    .flatMap(part -> jsonProperty(part).flatMap(json -> json.text("value")).stream())
                    .filter(text -> !text.isEmpty())
                    .findFirst()
                    .orElse(property.getKey());
            // @JsonIgnore on one part drops them all, unless another has @JsonProperty, as CustomResource's field does.
            boolean kept = parts.stream().noneMatch(Subresources::isIgnored)
                    || parts.stream().anyMatch(part -> jsonProperty(part).isPresent());
            if (name.equals("status") && kept) {
                Optional<Element> written = parts.stream()
                        .filter(part -> isWritten(part) && !isIgnored(part))
                        .findFirst();
                if (written.isPresent()) {
                    TypeMirror type = compilation.types().asMemberOf((DeclaredType) kind.asType(), written.get());
                    TypeElement value =
                            Mirrors.element(type instanceof ExecutableType getter ? getter.getReturnType() : type);
                    return value == null || !Mirrors.name(value).equals("java.lang.Void");
                }
            }
        }
        return false;
    }

    private static String implicitName(Element member) {
        String name = member.getSimpleName().toString();
        return member instanceof ExecutableElement && name.matches("[gs]et\\p{Lu}.*")
                ? Character.toLowerCase(name.charAt(3)) + name.substring(4)
                : name;
    }

    private static boolean isWritten(Element member) {
        boolean visible = Mirrors.has(member, Modifier.PUBLIC);
        if (member instanceof ExecutableElement method) {
            boolean getter = visible && method.getSimpleName().toString().startsWith("get");
            return method.getParameters().isEmpty()
                    && (getter || jsonProperty(member).isPresent());
        }
        Element owner = Objects.requireNonNull(member.getEnclosingElement());
        return visible
                || jsonProperty(member).isPresent()
                || owner.getKind() == ElementKind.RECORD
                || Annotation.isOn(member, "lombok.Getter")
                || List.of("lombok.Getter", "lombok.Data", "lombok.Value", Annotation.JACKSON + "JsonAutoDetect")
                        .stream()
                        .anyMatch(name -> Annotation.isOn(owner, name));
    }

    private static boolean marksScale(TypeMirror type, Compilation compilation, Set<TypeElement> seen) {
        if (type instanceof ArrayType array) {
            return marksScale(array.getComponentType(), compilation, seen);
        }
        TypeElement element = Mirrors.element(type);
        if (element == null) {
            return false;
        }
        DeclaredType declared = (DeclaredType) type;
        if (declared.getTypeArguments().stream().anyMatch(argument -> marksScale(argument, compilation, seen))) {
            return true;
        }
        if (Mirrors.isJdk(element) || KnownTypes.isFabric8Model(element, compilation) || !seen.add(element)) {
            return false;
        }
        return Mirrors.lineage(element).stream()
                .flatMap(owner -> Mirrors.instanceFields(owner).stream())
                .filter(field -> !isIgnored(field) && !Mirrors.has(field, Modifier.TRANSIENT))
                .anyMatch(field -> SCALE.stream().anyMatch(name -> Annotation.isOn(field, KindReader.FABRIC8 + name))
                        || marksScale(compilation.types().asMemberOf(declared, field), compilation, seen));
    }

    private static Optional<Annotation> jsonProperty(Element member) {
        return Annotation.on(member, Annotation.JACKSON + "JsonProperty");
    }

    private static boolean isIgnored(Element member) {
        return Annotation.on(member, Annotation.JACKSON + "JsonIgnore")
                .filter(ignore -> ignore.flag("value").orElse(true))
                .isPresent();
    }
}
