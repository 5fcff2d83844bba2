package io.kindsmith.codegen.internal.emit.copy;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import java.lang.reflect.Constructor;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes calls of constructors that are not public, and the one method of {@code DeepCopy} that makes them. */
final class HiddenConstructors {
    private static final String NAME = "construct";
    private static final ClassName CLASS = ClassName.get(Class.class);
    private static final TypeName ANY_CLASS =
            ParameterizedTypeName.get(CLASS, WildcardTypeName.subtypeOf(Object.class));

    private HiddenConstructors() {}

    static CodeBlock call(ClassName type, List<TypeName> parameters, List<CodeBlock> arguments) {
        // The arrays are spelled out, since a lone argument may itself be an array.
        return CodeBlock.of(
                "$N($T.class,$Wnew $T[] {$L},$Wnew $T[] {$L})",
                NAME,
                type,
                ANY_CLASS,
                parameters.stream()
                        .map(parameter -> CodeBlock.of("$T.class", parameter))
                        .collect(CodeBlock.joining(",$W")),
                Object.class,
                CodeBlock.join(arguments, ",$W"));
    }

    static MethodSpec method() {
        TypeVariableName t = TypeVariableName.get("T");
        return MethodSpec.methodBuilder(NAME)
                .addJavadoc("Calls a constructor that is not public.\n")
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .addTypeVariable(t)
                .returns(t)
                .addParameter(ParameterizedTypeName.get(CLASS, t), "type")
                .addParameter(ArrayTypeName.of(ANY_CLASS), "parameters")
                .addParameter(Object[].class, "arguments")
                .beginControlFlow("try")
                .addStatement("$T<$T> constructor = type.getDeclaredConstructor(parameters)", Constructor.class, t)
                .addStatement("constructor.setAccessible(true)")
                .addStatement("return constructor.newInstance(arguments)")
                .nextControlFlow("catch ($T e)", ReflectiveOperationException.class)
                .addStatement(
                        "throw new $T($S + type.getName() + $S, e)",
                        IllegalArgumentException.class,
                        "Cannot copy a ",
                        ": its constructor failed")
                .endControlFlow()
                .build();
    }
}
