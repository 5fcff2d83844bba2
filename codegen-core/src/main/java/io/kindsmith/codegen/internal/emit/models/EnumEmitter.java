package io.kindsmith.codegen.internal.emit.models;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.kindsmith.codegen.internal.shape.Shape;
import java.util.Set;

/** Writes an enum, with one more constant that stands for every value the schema does not list. */
final class EnumEmitter {
    static final String CODEC = "TEXT_CODEC";

    private EnumEmitter() {}

    static TypeSpec emit(Shape.OfEnum shape, Set<ClassName> generated) {
        TypeSpec.Builder type = TypeSpec.enumBuilder(shape.name())
                .addJavadoc("$L", Docs.ofShape(shape))
                .addAnnotation(Types.GENERATED)
                .addModifiers(PUBLIC)
                .addSuperinterface(Types.OPEN_ENUM);
        // A kind may have any name, and would hide the class of java.lang.
        String exception = IllegalStateException.class.getSimpleName();
        if (generated.contains(shape.name().peerClass(exception))) {
            type.alwaysQualify(exception);
        }
        shape.constants()
                .forEach((value, constant) -> type.addEnumConstant(
                        constant,
                        TypeSpec.anonymousClassBuilder(Types.literal(value))
                                .addJavadoc("The value $L.\n", Docs.json(value))
                                .build()));
        return type.addEnumConstant(
                        "UNRECOGNIZED",
                        TypeSpec.anonymousClassBuilder("null")
                                .addJavadoc(
                                        "Any other value. The model keeps it, and its {@code AsString} getter has it.\n")
                                .build())
                .addField(FieldSpec.builder(Types.generic(Types.TEXT_CODEC, shape.name()), CODEC, STATIC, FINAL)
                        .initializer("$T.ofEnum(UNRECOGNIZED)", Types.TEXT_CODEC)
                        .build())
                .addField(Types.nullable(Types.STRING), "value", PRIVATE, FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameter(Types.nullable(Types.STRING), "value")
                        .addStatement("this.value = value")
                        .build())
                .addMethod(MethodSpec.methodBuilder("of")
                        .addJavadoc("Returns the constant that JSON spells this way, or {@link #UNRECOGNIZED}.\n")
                        .addAnnotation(Types.JSON_CREATOR)
                        .addModifiers(PUBLIC, STATIC)
                        .returns(shape.name())
                        .addParameter(Types.STRING, "value")
                        .addStatement("return $L.decode(value)", CODEC)
                        .build())
                .addMethod(MethodSpec.methodBuilder("value")
                        .addAnnotation(Override.class)
                        .addModifiers(PUBLIC)
                        .returns(Types.STRING)
                        .beginControlFlow("if (value == null)")
                        .addStatement("throw new $T($S)", IllegalStateException.class, "UNRECOGNIZED has no value")
                        .endControlFlow()
                        .addStatement("return value")
                        .build())
                .build();
    }
}
