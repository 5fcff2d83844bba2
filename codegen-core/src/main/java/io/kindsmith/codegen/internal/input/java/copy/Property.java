package io.kindsmith.codegen.internal.input.java.copy;

import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import java.util.Objects;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * An instance field, as a member of the class that is being copied.
 *
 * @param type with the type arguments that the class gives its superclasses
 * @param isPublic whether {@code object.name} reaches it from another package
 * @param getter a public method that returns the field and does nothing else
 * @param setter a public method that stores its argument in the field and does nothing else
 * @param exposed whether some accessor or annotation shows that the field is data, rather than private machinery
 */
record Property(
        VariableElement field,
        TypeMirror type,
        boolean isPublic,
        boolean isFinal,
        @Nullable String getter,
        @Nullable String setter,
        boolean exposed) {

    String name() {
        return field.getSimpleName().toString();
    }

    TypeElement owner() {
        return (TypeElement) Objects.requireNonNull(field.getEnclosingElement());
    }

    /** Whether a constructor's parameter or a builder's method of this name stands for the field. */
    boolean isCalled(String name) {
        return name.equals(name())
                || name.equals(name().replaceFirst("^_", ""))
                || Annotation.on(field, Annotation.JACKSON + "JsonProperty")
                        .flatMap(json -> json.text("value"))
                        .filter(name::equals)
                        .isPresent();
    }
}
