package io.kindsmith.codegen.internal.input.java.copy;

import com.sun.source.tree.VariableTree;
import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
import io.kindsmith.codegen.internal.input.java.javac.SourceFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** Foretells what Lombok will make of a field, since no annotation processor runs while the source is read. */
final class Lombok {
    /** {@code plain} says that the method is public and only passes the value on. */
    record Accessor(String name, boolean plain) {}

    private final Compilation compilation;
    private final LombokConfig config = new LombokConfig();

    Lombok(Compilation compilation) {
        this.compilation = compilation;
    }

    boolean isFinal(VariableElement field) {
        Element owner = owner(field);
        boolean byDefault = Annotation.isOn(owner, "lombok.Value")
                || fieldDefaults(owner)
                        .filter(defaults -> defaults.isTrue("makeFinal"))
                        .isPresent()
                || setting(field, "lombok.fieldDefaults.defaultFinal").contains("true");
        return Mirrors.has(field, Modifier.FINAL)
                || (byDefault && !Annotation.isOn(field, "lombok.experimental.NonFinal"));
    }

    boolean isPublic(VariableElement field) {
        return Mirrors.has(field, Modifier.PUBLIC)
                || (Collections.disjoint(field.getModifiers(), Set.of(Modifier.PRIVATE, Modifier.PROTECTED))
                        && !Annotation.isOn(field, "lombok.experimental.PackagePrivate")
                        && fieldDefaults(owner(field))
                                .filter(defaults -> defaults.texts("level").contains("PUBLIC"))
                                .isPresent());
    }

    /** A lazy getter's field is a cache, which each object fills for itself. */
    boolean isLazy(VariableElement field) {
        return Annotation.on(field, "lombok.Getter")
                .filter(getter -> getter.isTrue("lazy"))
                .isPresent();
    }

    /** Lombok moves a builder's default out of the field's declaration. */
    boolean hasInitializer(VariableElement field) {
        return !Annotation.isOn(field, "lombok.Builder.Default")
                && compilation.tree(field) instanceof VariableTree tree
                && tree.getInitializer() != null;
    }

    /** Whether a constructor can set the field. */
    boolean isAssignable(VariableElement field) {
        return !field.getSimpleName().toString().startsWith("$") && (!isFinal(field) || !hasInitializer(field));
    }

    /** Whether Lombok's setters and constructors refuse null for the field. */
    boolean isNonNull(VariableElement field) {
        List<AnnotationMirror> all = new ArrayList<>(field.getAnnotationMirrors());
        all.addAll(field.asType().getAnnotationMirrors());
        return all.stream()
                .map(mirror -> new Annotation(mirror).name())
                .anyMatch(name -> name.matches("(?i).*\\.nonnull") || name.equals("org.jetbrains.annotations.NotNull"));
    }

    Optional<Accessor> getter(VariableElement field) {
        boolean is = field.asType().getKind() == TypeKind.BOOLEAN
                && !setting(field, "lombok.getter.noIsPrefix").contains("true");
        return level(field, "lombok.Getter", List.of("lombok.Data", "lombok.Value"))
                .flatMap(level ->
                        name(field, is ? "is" : "get", 0).map(name -> new Accessor(name, level.equals("PUBLIC"))));
    }

    Optional<Accessor> setter(VariableElement field) {
        return level(field, "lombok.Setter", List.of("lombok.Data"))
                .filter(level -> !isFinal(field))
                .flatMap(level -> name(field, "set", 1)
                        .map(name -> new Accessor(name, level.equals("PUBLIC") && !isNonNull(field))));
    }

    /** Returns the field's name without its prefix, or nothing if prefixes are in force and it has none of them. */
    Optional<String> stem(VariableElement field) {
        String name = field.getSimpleName().toString();
        List<String> prefixes = accessors(field, "prefix")
                .map(accessors -> accessors.texts("prefix"))
                .orElseGet(() -> setting(field, "lombok.accessors.prefix"));
        if (prefixes.isEmpty()) {
            return Optional.of(name);
        }
        for (String prefix : prefixes) {
            if (prefix.isEmpty()) {
                return Optional.of(name);
            }
            if (name.length() > prefix.length() && name.startsWith(prefix)) {
                char first = name.charAt(prefix.length());
                if (!Character.isLetter(prefix.charAt(prefix.length() - 1)) || !Character.isLowerCase(first)) {
                    return Optional.of(Character.toLowerCase(first) + name.substring(prefix.length() + 1));
                }
            }
        }
        return Optional.empty();
    }

    private Optional<String> level(VariableElement field, String annotation, List<String> impliedBy) {
        Optional<Annotation> explicit =
                Annotation.on(field, annotation).or(() -> Annotation.on(owner(field), annotation));
        boolean implied = impliedBy.stream().anyMatch(name -> Annotation.isOn(owner(field), name));
        if ((explicit.isEmpty() && !implied) || field.getSimpleName().toString().startsWith("$")) {
            return Optional.empty();
        }
        return Optional.of(explicit.flatMap(found -> found.text("value")).orElse("PUBLIC"))
                .filter(level -> !level.equals("NONE"));
    }

    /** Returns an accessor's name, or nothing if the class has a method that makes Lombok hold back. */
    private Optional<String> name(VariableElement field, String verb, int parameters) {
        boolean fluent = accessors(field, "fluent")
                .map(accessors -> accessors.isTrue("fluent"))
                .orElseGet(() -> setting(field, "lombok.accessors.fluent").contains("true"));
        boolean primitiveBoolean = field.asType().getKind() == TypeKind.BOOLEAN;
        return stem(field).flatMap(stem -> {
            String bare = primitiveBoolean && stem.matches("is\\P{Ll}.*") ? stem.substring(2) : stem;
            boolean asItIs = bare.matches(".\\p{Lu}.*")
                    && setting(field, "lombok.accessors.capitalization").contains("beanspec");
            String name = fluent ? stem : verb + (asItIs ? bare : Members.upperFirst(bare));
            List<String> rivals = new ArrayList<>(List.of(name));
            if (primitiveBoolean && !fluent) {
                rivals.addAll(
                        parameters == 0 ? List.of("is" + bare, "get" + bare, "get" + stem) : List.of("set" + stem));
            }
            boolean taken = ElementFilter.methodsIn(owner(field).getEnclosedElements()).stream()
                    .filter(method -> method.getParameters().size() == parameters
                            || (method.isVarArgs() && method.getParameters().size() == parameters + 1))
                    .filter(method -> !Annotation.isOn(method, "lombok.experimental.Tolerate"))
                    .anyMatch(method ->
                            rivals.stream().anyMatch(method.getSimpleName().toString()::equalsIgnoreCase));
            return taken ? Optional.empty() : Optional.of(name);
        });
    }

    /** Returns the nearest {@code @Accessors} around the field that sets {@code key}. */
    private static Optional<Annotation> accessors(VariableElement field, String key) {
        for (Element element = field; element != null; element = element.getEnclosingElement()) {
            Optional<Annotation> found =
                    Annotation.on(element, "lombok.experimental.Accessors").filter(it -> it.has(key));
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private static Optional<Annotation> fieldDefaults(Element owner) {
        return Annotation.on(owner, "lombok.experimental.FieldDefaults");
    }

    private List<String> setting(VariableElement field, String key) {
        SourceFile file = compilation.file(owner(field));
        return file == null ? List.of() : config.values(file.path().getParent(), key);
    }

    private static Element owner(VariableElement field) {
        return Objects.requireNonNull(field.getEnclosingElement());
    }
}
