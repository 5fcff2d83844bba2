package io.kindsmith.codegen.internal.emit.clients;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.names.Javadocs;

/** The declarations that all the emitters here repeat. */
final class Members {
    private Members() {}

    /** Starts a public class that serves one kind, deprecated if the kind is. */
    static TypeSpec.Builder classFor(Api.Resource resource, ClassName name, String summary) {
        TypeSpec.Builder type =
                TypeSpec.classBuilder(name).addModifiers(PUBLIC, FINAL).addJavadoc(javadoc(resource, summary));
        return resource.kind().deprecation() == null ? type : type.addAnnotation(Deprecated.class);
    }

    /** Starts the accessor of one kind, deprecated if the kind is. */
    static MethodSpec.Builder accessorFor(Api.Resource resource, ClassName result, String summary) {
        MethodSpec.Builder method = MethodSpec.methodBuilder(resource.accessor())
                .addModifiers(PUBLIC)
                .returns(result)
                .addJavadoc(javadoc(resource, summary));
        return resource.kind().deprecation() == null ? method : method.addAnnotation(Deprecated.class);
    }

    /** Starts a public method with a one-line comment. */
    static MethodSpec.Builder method(String name, TypeName result, String summary, Object... arguments) {
        return MethodSpec.methodBuilder(name)
                .addModifiers(PUBLIC)
                .returns(result)
                .addJavadoc(summary + "\n", arguments);
    }

    /** Adds a private final field, and returns the constructor that sets it. */
    static MethodSpec.Builder holding(TypeSpec.Builder type, ClassName fieldType, String field) {
        type.addField(fieldType, field, PRIVATE, FINAL);
        return MethodSpec.constructorBuilder().addParameter(fieldType, field).addStatement("this.$1L = $1L", field);
    }

    /** In {@code summary}, {@code $T} is the kind's class. */
    private static CodeBlock javadoc(Api.Resource resource, String summary) {
        CodeBlock.Builder javadoc = CodeBlock.builder().add(summary + "\n", resource.type());
        String deprecation = resource.kind().deprecation();
        if (deprecation != null) {
            String reason = deprecation.isBlank() ? "This version of the API is deprecated." : deprecation.strip();
            javadoc.add("\n@deprecated $L\n", Javadocs.escape(reason));
        }
        return javadoc.build();
    }
}
