package io.kindsmith.codegen.internal.input.java.copy;

import com.palantir.javapoet.TypeName;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
import io.kindsmith.codegen.internal.model.ClassCopy;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/**
 * A way to make an object: a constructor, a static method or a builder.
 *
 * @param arguments the properties that it takes, in order
 * @param altered those of the arguments that it does not simply store
 * @param hidden whether it is a constructor that is not public
 * @param creation gives the plan for a call with the arguments' values
 */
record Creator(
        List<Property> arguments,
        Set<Property> altered,
        boolean hidden,
        Function<List<ClassCopy.Value>, ClassCopy.Creation> creation) {

    /** Returns a constructor that is not public, or nothing if generated code cannot name a parameter's class. */
    static Optional<Creator> hidden(
            List<Property> arguments, Set<Property> altered, List<TypeMirror> parameters, Types types) {
        if (parameters.stream().anyMatch(type -> type.getKind() == TypeKind.ERROR)) {
            return Optional.empty();
        }
        List<TypeMirror> erased = parameters.stream().map(types::erasure).toList();
        if (!erased.stream().allMatch(Mirrors::isNameable)) {
            return Optional.empty();
        }
        List<TypeName> names = erased.stream().map(TypeName::get).toList();
        return Optional.of(
                new Creator(arguments, altered, true, values -> new ClassCopy.Creation.HiddenCall(names, values)));
    }
}
