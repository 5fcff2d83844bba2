package io.kindsmith.codegen.internal.input.java.javac;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** An annotation whose class need not be on the generator's own class path. Only explicit values are seen. */
public record Annotation(AnnotationMirror mirror) {
    public static final String JACKSON = "com.fasterxml.jackson.annotation.";

    /** What the compiler gives for a value that it cannot resolve. */
    public static final String UNRESOLVED = "<error>";

    public static Optional<Annotation> on(Element element, String name) {
        return all(element).stream().filter(found -> found.name().equals(name)).findFirst();
    }

    public static boolean isOn(Element element, String name) {
        return on(element, name).isPresent();
    }

    /** Returns those that resolve. Older compilers drop the others, and newer ones keep them. */
    public static List<Annotation> all(Element element) {
        return element.getAnnotationMirrors().stream()
                .filter(mirror -> mirror.getAnnotationType().getKind() != TypeKind.ERROR)
                .map(Annotation::new)
                .toList();
    }

    /** Returns the names of all, since a class file names even those whose own class is missing. */
    public static List<String> names(Element element) {
        return element.getAnnotationMirrors().stream()
                .map(mirror -> new Annotation(mirror).name())
                .toList();
    }

    /** Returns the classes that Jackson's annotations say a value may have. */
    public static List<TypeElement> namedClasses(Element element) {
        List<TypeElement> named = new ArrayList<>();
        for (Annotation annotation : all(element)) {
            if (annotation.name().equals(JACKSON + "JsonSubTypes")) {
                annotation.annotations("value").forEach(subtype -> named.addAll(subtype.classes("value")));
            } else if (annotation.name().equals(JACKSON + "JsonTypeInfo")) {
                named.addAll(annotation.classes("defaultImpl"));
            } else if (annotation.name().endsWith(".JsonDeserialize")) {
                List.of("as", "contentAs", "keyAs").forEach(key -> named.addAll(annotation.classes(key)));
            }
        }
        return named;
    }

    public String name() {
        return Mirrors.name((TypeElement) mirror.getAnnotationType().asElement());
    }

    /** Whether this names a serializer, a deserializer or a converter to stand in for Jackson's own. */
    public boolean namesHandler() {
        return Jackson.isDatabind(name())
                && (has("contentUsing")
                        || has("converter")
                        || texts("using").stream().anyMatch(using -> !using.matches(".*[.$]None")));
    }

    public boolean has(String key) {
        return value(key) != null;
    }

    /** Returns a string, or the name of an enum constant. */
    public Optional<String> text(String key) {
        return texts(key).stream().findFirst();
    }

    public List<String> texts(String key) {
        return values(key).stream()
                .map(value -> value instanceof VariableElement constant ? constant.getSimpleName() : value)
                .map(Object::toString)
                .toList();
    }

    public Optional<Boolean> flag(String key) {
        return value(key) instanceof Boolean flag ? Optional.of(flag) : Optional.empty();
    }

    public boolean isTrue(String key) {
        return flag(key).orElse(false);
    }

    /** Returns the class literals that resolve. */
    public List<TypeElement> classes(String key) {
        return values(key).stream()
                .map(value -> value instanceof TypeMirror type ? Mirrors.element(type) : null)
                .filter(Objects::nonNull)
                .toList();
    }

    public List<Annotation> annotations(String key) {
        return values(key).stream()
                .filter(AnnotationMirror.class::isInstance)
                .map(value -> new Annotation((AnnotationMirror) value))
                .toList();
    }

    private List<Object> values(String key) {
        Object value = value(key);
        if (value instanceof List<?> list) {
            return list.stream()
                    .map(item -> ((AnnotationValue) item).getValue())
                    .toList();
        }
        return value == null ? List.of() : List.of(value);
    }

    private @Nullable Object value(String key) {
        for (var entry : mirror.getElementValues().entrySet()) {
            if (entry.getKey().getSimpleName().contentEquals(key)) {
                return entry.getValue().getValue();
            }
        }
        return null;
    }
}
