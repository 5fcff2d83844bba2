package io.kindsmith.codegen.internal.emit.models;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.kindsmith.codegen.internal.model.Kind;
import java.util.List;

/** What makes a class a kind to fabric8: its annotations, and the three fields that every object has. */
final class KindMembers {
    static final List<String> FIELDS = List.of("apiVersion", "kind", "metadata");

    private KindMembers() {}

    static void addTo(TypeSpec.Builder type, Kind kind) {
        type.addAnnotation(Types.fabric8Annotation("Group", kind.groupVersion().group()))
                .addAnnotation(
                        Types.fabric8Annotation("Version", kind.groupVersion().version()))
                .addAnnotation(Types.fabric8Annotation("Kind", kind.name()))
                .addAnnotation(Types.fabric8Annotation("Plural", kind.plural()))
                .addAnnotation(Types.READ_AS_DECLARED)
                .addAnnotation(AnnotationSpec.builder(Types.JSON_PROPERTY_ORDER)
                        .addMember("value", "{$S, $S, $S}", FIELDS.toArray())
                        .build())
                .addSuperinterface(Types.HAS_METADATA);
        if (kind.namespaced()) {
            type.addSuperinterface(Types.NAMESPACED);
        }
        if (kind.deprecation() != null) {
            type.addAnnotation(Deprecated.class);
        }
        type.addField(constant("API_VERSION", "apiVersion", kind.groupVersion().toString()))
                .addField(constant("KIND", "kind", kind.name()));
        addTypeField(type, "apiVersion", "ApiVersion", "API_VERSION");
        addTypeField(type, "kind", "Kind", "KIND");
        addMetadata(type);
    }

    static CodeBlock copy() {
        return CodeBlock.builder()
                .addStatement("copy.apiVersion = apiVersion")
                .addStatement("copy.kind = kind")
                .addStatement("copy.metadata = $T.of(metadata)", Types.COPIES)
                .build();
    }

    private static FieldSpec constant(String name, String field, String value) {
        return FieldSpec.builder(Types.STRING, name, PUBLIC, STATIC, FINAL)
                .addJavadoc("The {@code $L} of these objects.\n", field)
                .initializer("$S", value)
                .build();
    }

    /** Jackson reads through the setter, which shares one string among all the objects in a cache. */
    private static void addTypeField(TypeSpec.Builder type, String field, String stem, String constant) {
        AnnotationSpec json = Types.annotation(Types.JSON_PROPERTY, field);
        MethodSpec.Builder setter = MethodSpec.methodBuilder("set" + stem);
        if (field.equals("apiVersion")) {
            setter.addAnnotation(Override.class);
        }
        type.addField(FieldSpec.builder(Types.STRING, field, PRIVATE)
                        .addAnnotation(json)
                        .initializer(constant)
                        .build())
                .addMethod(MethodSpec.methodBuilder("get" + stem)
                        .addAnnotation(Override.class)
                        .addModifiers(PUBLIC)
                        .returns(Types.STRING)
                        .addStatement("return $N", field)
                        .build())
                .addMethod(setter.addAnnotation(json)
                        .addModifiers(PUBLIC)
                        .addParameter(Types.STRING, field)
                        .addStatement("this.$1N = $2N.equals($1N) ? $2N : $1N", field, constant)
                        .build());
    }

    /** The getter's nullness is left open, as in fabric8's kinds, so that checkers don't flag every use of a name. */
    private static void addMetadata(TypeSpec.Builder type) {
        type.addField(FieldSpec.builder(Types.nullable(Types.OBJECT_META), "metadata", PRIVATE)
                        .addAnnotation(Types.annotation(Types.JSON_PROPERTY, "metadata"))
                        .build())
                .addMethod(MethodSpec.methodBuilder("getMetadata")
                        .addJavadoc(
                                "Returns the metadata, which is null only in a new object that has not been given any.\n")
                        .addAnnotation(Override.class)
                        .addAnnotation(Types.NULL_UNMARKED)
                        .addModifiers(PUBLIC)
                        .returns(Types.OBJECT_META)
                        .addStatement("return metadata")
                        .build())
                .addMethod(MethodSpec.methodBuilder("setMetadata")
                        .addAnnotation(Override.class)
                        .addModifiers(PUBLIC)
                        .addParameter(Types.nullable(Types.OBJECT_META), "metadata")
                        .addStatement("this.metadata = metadata")
                        .build());
    }
}
