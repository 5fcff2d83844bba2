package io.kindsmith.codegen.internal.input.java.copy;

import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.model.ClassCopy;
import io.kindsmith.codegen.internal.model.ClassCopy.Creation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Foretells the constructors and builders that Lombok will give a class. */
final class LombokCreators {
    private final Members members;
    private final Lombok lombok;
    private final TypeElement type;
    private final Types types;
    private final List<Creator> creators = new ArrayList<>();
    private boolean addsConstructor;

    LombokCreators(Members members, Compilation compilation) {
        this.members = members;
        this.lombok = members.lombok();
        this.type = members.type();
        this.types = compilation.types();
        List<Property> all = members.properties().stream()
                .filter(property -> property.owner().equals(type) && lombok.isAssignable(property.field()))
                .toList();
        List<Property> required = all.stream()
                .filter(property -> !lombok.hasInitializer(property.field()))
                .filter(property -> property.isFinal() || lombok.isNonNull(property.field()))
                .toList();
        addConstructor("lombok.NoArgsConstructor", "staticName", List.of());
        addConstructor("lombok.RequiredArgsConstructor", "staticName", required);
        addConstructor("lombok.AllArgsConstructor", "staticName", all);

        Optional<Annotation> builder = Annotation.on(type, "lombok.Builder").or(() -> superBuilder(type));
        boolean written = ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                .anyMatch(constructor -> compilation.elements().getOrigin(constructor) != Elements.Origin.MANDATED
                        && !Annotation.isOn(constructor, "lombok.experimental.Tolerate"));
        // A builder brings a constructor that is not public, and then @Data and @Value add none.
        if (!addsConstructor && !written && builder.isEmpty()) {
            addConstructor("lombok.Value", "staticConstructor", all);
            addConstructor("lombok.Data", "staticConstructor", required);
        }
        addsConstructor |= builder.isPresent();
        builder.filter(LombokCreators::isUsable).ifPresent(this::addBuilder);
    }

    /** Whether the class will lack the default constructor that it has now. */
    boolean addsConstructor() {
        return addsConstructor;
    }

    List<Creator> creators() {
        return creators;
    }

    static boolean isUsable(Annotation builder) {
        return isPublic(builder) && !builder.texts("builderMethodName").contains("");
    }

    static Creation build(Annotation builder, TypeElement type, List<String> names, List<ClassCopy.Value> values) {
        return call(
                builder, type, names.stream().map(name -> method(builder, name)).toList(), values);
    }

    private static Creation call(
            Annotation builder, TypeElement type, List<String> methods, List<ClassCopy.Value> values) {
        return new Creation.Build(
                null,
                builder.text("builderMethodName").orElse("builder"),
                !type.getTypeParameters().isEmpty(),
                methods,
                values,
                builder.text("buildMethodName").orElse("build"));
    }

    private static String method(Annotation builder, String name) {
        String prefix = builder.text("setterPrefix").orElse("");
        return prefix.isEmpty() ? name : prefix + Members.upperFirst(name);
    }

    private void addConstructor(String annotation, String factoryKey, List<Property> arguments) {
        Annotation.on(type, annotation).ifPresent(found -> {
            addsConstructor = true;
            String factory =
                    found.text(factoryKey).filter(name -> !name.isEmpty()).orElse(null);
            if (isPublic(found)) {
                creators.add(new Creator(arguments, Set.of(), false, values -> new Creation.Call(factory, values)));
            } else if (!found.texts("access").contains("NONE")) {
                List<TypeMirror> parameters = arguments.stream()
                        .map(property -> property.field().asType())
                        .toList();
                Creator.hidden(arguments, Set.of(), parameters, types).ifPresent(creators::add);
            }
        });
    }

    private void addBuilder(Annotation builder) {
        List<Property> arguments = new ArrayList<>();
        List<String> methods = new ArrayList<>();
        for (Property property : members.properties()) {
            Optional<Annotation> owning = property.owner().equals(type)
                    ? Optional.of(builder)
                    : superBuilder(property.owner())
                            .filter(unused -> superBuilder(type).isPresent());
            if (owning.isPresent() && lombok.isAssignable(property.field())) {
                arguments.add(property);
                methods.add(method(owning.get(), lombok.stem(property.field()).orElse(property.name())));
            }
        }
        // A singular collection is rebuilt, and comes out unmodifiable.
        Set<Property> rebuilt = Set.copyOf(arguments.stream()
                .filter(property -> Annotation.isOn(property.field(), "lombok.Singular"))
                .toList());
        creators.add(new Creator(arguments, rebuilt, false, values -> call(builder, type, methods, values)));
    }

    /** It left the experimental package in Lombok 1.18.48. */
    private static Optional<Annotation> superBuilder(TypeElement owner) {
        return Annotation.on(owner, "lombok.SuperBuilder")
                .or(() -> Annotation.on(owner, "lombok.experimental.SuperBuilder"));
    }

    private static boolean isPublic(Annotation annotation) {
        return annotation.text("access").orElse("PUBLIC").equals("PUBLIC");
    }
}
