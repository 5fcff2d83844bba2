package io.kindsmith.codegen.internal.emit.clients;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.names.Api;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** Writes {@code Scheme}, which knows every kind. */
public final class SchemeEmitter {
    private SchemeEmitter() {}

    public static OutputFile emit(Api api) {
        TypeName anyType =
                ParameterizedTypeName.get(RuntimeTypes.RESOURCE_TYPE, WildcardTypeName.subtypeOf(Object.class));
        TypeName found = ParameterizedTypeName.get(ClassName.get(Optional.class), anyType);
        TypeName objects = ParameterizedTypeName.get(ClassName.get(List.class), RuntimeTypes.HAS_METADATA);
        CodeBlock types = api.resources().stream()
                .map(resource -> CodeBlock.of("\n$T.TYPE", resource.client()))
                .collect(CodeBlock.joining(","));
        TypeSpec.Builder type = TypeSpec.classBuilder(api.entryPoint("Scheme"))
                .addModifiers(PUBLIC, FINAL)
                .addJavadoc("Every kind that this package has a client for.\n")
                .addField(FieldSpec.builder(RuntimeTypes.TYPE_REGISTRY, "REGISTRY", PRIVATE, STATIC, FINAL)
                        .initializer("$T.of($>$>$L$<$<)", RuntimeTypes.TYPE_REGISTRY, types)
                        .build())
                .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build())
                .addMethod(delegate(
                        "kinds", ParameterizedTypeName.get(ClassName.get(List.class), anyType), "Returns every kind."))
                .addMethod(delegate("findKind", found, "Finds a kind as an object names it.", "apiVersion", "kind"))
                .addMethod(delegate(
                        "findResource",
                        found,
                        "Finds a kind as a URL names it. The core group is an empty string.",
                        "group",
                        "version",
                        "plural"))
                .addMethod(delegate(
                        "decode", objects, "Reads YAML or JSON documents of any kinds, each into its class.", "text"))
                .addMethod(
                        Members.method("decode", objects, "As {@link #decode(String)}, from a stream that stays open.")
                                .addModifiers(STATIC)
                                .addParameter(InputStream.class, "input")
                                .addStatement("return REGISTRY.decode(input)")
                                .build());
        if (api.resources().stream().anyMatch(resource -> resource.kind().deprecation() != null)) {
            type.addAnnotation(AnnotationSpec.builder(SuppressWarnings.class)
                    .addMember("value", "$S", "deprecation")
                    .build());
        }
        return OutputFile.of(api.packageName(), type.build());
    }

    private static MethodSpec delegate(String name, TypeName result, String summary, String... strings) {
        MethodSpec.Builder method = Members.method(name, result, summary).addModifiers(STATIC);
        for (String parameter : strings) {
            method.addParameter(String.class, parameter);
        }
        return method.addStatement("return REGISTRY.$L($L)", name, String.join(", ", strings))
                .build();
    }
}
