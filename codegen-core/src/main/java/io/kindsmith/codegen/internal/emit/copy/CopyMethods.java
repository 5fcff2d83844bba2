package io.kindsmith.codegen.internal.emit.copy;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import io.kindsmith.codegen.internal.model.ClassCopy;
import io.kindsmith.codegen.internal.model.ClassCopy.Access;
import io.kindsmith.codegen.internal.model.ClassCopy.Creation;
import io.kindsmith.codegen.internal.model.ClassCopy.Step;
import io.kindsmith.codegen.internal.model.ClassCopy.Value;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/**
 * Writes the method that copies one class.
 *
 * <pre>
 * private static WebSpec copyWebSpec(WebSpec source) {
 *     WebSpec copy = new WebSpec();
 *     copy.setImage(source.getImage());
 *     copy.setPorts(of(source.getPorts()));
 *     return copy;
 * }
 * </pre>
 */
final class CopyMethods {
    private CopyMethods() {}

    static MethodSpec of(ClassCopy copy, String name) {
        TypeName type = copy.typeVariables().isEmpty()
                ? copy.type()
                : ParameterizedTypeName.get(copy.type(), copy.typeVariables().toArray(TypeName[]::new));
        MethodSpec.Builder method = MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .addTypeVariables(copy.typeVariables())
                .returns(type)
                .addParameter(type, "source");
        if (copy.steps().isEmpty()) {
            return method.addStatement("return $L", creation(copy)).build();
        }
        method.addStatement("$T copy = $L", type, creation(copy));
        copy.steps().forEach(step -> method.addStatement(step(step)));
        return method.addStatement("return copy").build();
    }

    static List<Value> arguments(ClassCopy copy) {
        if (copy.creation() instanceof Creation.Call call) {
            return call.arguments();
        } else if (copy.creation() instanceof Creation.HiddenCall call) {
            return call.arguments();
        }
        return copy.creation() instanceof Creation.Build build ? build.arguments() : List.of();
    }

    static boolean reachesHiddenFields(ClassCopy copy) {
        return values(copy).anyMatch(value -> value.access() == Access.HIDDEN)
                || copy.steps().stream()
                        .anyMatch(step -> step instanceof Step.Write write && write.access() == Access.HIDDEN);
    }

    /** A hidden field's type may be raw, and so may the class literal of an inherited model. */
    static boolean needsUncheckedCode(ClassCopy copy) {
        return values(copy).anyMatch(value -> value.cast() != null)
                || copy.steps().stream().anyMatch(Step.Inherit.class::isInstance);
    }

    private static Stream<Value> values(ClassCopy copy) {
        Stream<Value> later = copy.steps().stream().flatMap(step -> {
            if (step instanceof Step.Write write) {
                return Stream.of(write.value());
            } else if (step instanceof Step.Fill fill) {
                return Stream.ofNullable(fill.value());
            }
            return step instanceof Step.Check check ? Stream.of(check.value()) : Stream.empty();
        });
        return Stream.concat(arguments(copy).stream(), later);
    }

    private static CodeBlock creation(ClassCopy copy) {
        if (copy.creation() instanceof Creation.Call call) {
            String gap = call.arguments().size() > 2 ? "\n" : "";
            CodeBlock arguments = call.arguments().stream()
                    .map(CopyMethods::copied)
                    .collect(CodeBlock.joining(gap.isEmpty() ? ", " : ",\n"));
            return call.factory() == null
                    ? CodeBlock.of(
                            "new $T$L(" + gap + "$L)",
                            copy.type(),
                            copy.typeVariables().isEmpty() ? "" : "<>",
                            arguments)
                    : CodeBlock.of("$T.$N(" + gap + "$L)", copy.type(), call.factory(), arguments);
        }
        if (copy.creation() instanceof Creation.HiddenCall call) {
            return HiddenConstructors.call(
                    copy.type(),
                    call.parameters(),
                    call.arguments().stream().map(CopyMethods::copied).toList());
        }
        Creation.Build build = (Creation.Build) copy.creation();
        CodeBlock typeArguments = build.generic() && !copy.typeVariables().isEmpty()
                ? copy.typeVariables().stream()
                        .map(variable -> CodeBlock.of("$T", variable))
                        .collect(CodeBlock.joining(", ", "<", ">"))
                : CodeBlock.of("");
        CodeBlock.Builder code = CodeBlock.builder();
        if (build.builderClass() == null) {
            code.add("$T.$L$N()", copy.type(), typeArguments, build.start());
        } else {
            code.add("new $T$L()", build.builderClass(), typeArguments);
        }
        for (int i = 0; i < build.methods().size(); i++) {
            code.add(
                    "\n.$N($L)",
                    build.methods().get(i),
                    copied(build.arguments().get(i)));
        }
        return code.add("\n.$N()", build.finish()).build();
    }

    private static CodeBlock step(Step step) {
        if (step instanceof Step.Write write) {
            CodeBlock value = copied(write.value());
            return switch (write.access()) {
                case FIELD -> CodeBlock.of("copy.$N = $L", write.name(), value);
                case METHOD -> CodeBlock.of("copy.$N($L)", write.name(), value);
                case HIDDEN -> CodeBlock.of("FIELDS.set($T.class, $S, copy, $L)", write.owner(), write.name(), value);
            };
        } else if (step instanceof Step.Fill fill) {
            String method = fill.map() ? "copyEntries" : "copyElements";
            Value value = fill.value();
            return value == null
                    ? CodeBlock.of("COPIER.$N(source, copy)", method)
                    : CodeBlock.of("COPIER.$N($L, $L)", method, read(value, "source"), read(value, "copy"));
        } else if (step instanceof Step.Check check) {
            return CodeBlock.of(
                    "COPIER.requireEqual($S, $L, $L)",
                    check.field(),
                    read(check.value(), "source"),
                    read(check.value(), "copy"));
        }
        return CodeBlock.of("COPIER.copyInherited($T.class, source, copy)", ((Step.Inherit) step).model());
    }

    private static CodeBlock copied(Value value) {
        return value.shared() ? read(value, "source") : CodeBlock.of("of($L)", read(value, "source"));
    }

    private static CodeBlock read(Value value, String object) {
        TypeName cast = value.cast();
        return switch (value.access()) {
            case FIELD -> CodeBlock.of("$N.$N", object, value.name());
            case METHOD -> CodeBlock.of("$N.$N()", object, value.name());
            case HIDDEN ->
                CodeBlock.of(
                        "FIELDS.$Lget($T.class, $S, $N)",
                        cast == null ? "" : CodeBlock.of("<$T>", cast.box()),
                        value.owner(),
                        value.name(),
                        object);
        };
    }
}
