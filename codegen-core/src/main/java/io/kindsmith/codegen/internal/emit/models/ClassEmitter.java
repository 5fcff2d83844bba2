package io.kindsmith.codegen.internal.emit.models;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PROTECTED;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.shape.Shape;
import io.kindsmith.codegen.internal.shape.ValueType;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes an object's class. Equality and {@code toString} are the runtime's, from the two lists of fields written here,
 * and Jackson sees only the fields, so the accessors are free to convert.
 */
final class ClassEmitter {
    private final Shape.OfObject shape;
    private final ClassName name;
    private final List<Property> properties;
    private final List<String> header;
    private final ClassName deepCopy;
    private final TypeSpec.Builder type;

    private ClassEmitter(Shape.OfObject shape, ClassName deepCopy) {
        this.deepCopy = deepCopy;
        this.shape = shape;
        this.name = shape.name();
        this.properties = shape.fields().stream().map(Property::new).toList();
        this.header = shape.kind() == null ? List.of() : KindMembers.FIELDS;
        this.type = TypeSpec.classBuilder(name);
    }

    /** {@code deepCopy} is the generated class that knows the user's copiers. */
    static TypeSpec emit(Shape.OfObject shape, ClassName deepCopy) {
        return new ClassEmitter(shape, deepCopy).emit();
    }

    private TypeSpec emit() {
        ClassName builder = name.nestedClass("Builder");
        type.addJavadoc("$L", Docs.ofShape(shape))
                .addAnnotation(Types.GENERATED)
                // Models are Serializable because fabric8's kinds must be, not to be stored that way.
                .addAnnotation(Types.annotation(ClassName.get(SuppressWarnings.class), "serial"))
                .addModifiers(PUBLIC, FINAL)
                .superclass(Types.MODEL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addJavadoc(header.isEmpty() ? "Sets no field.\n" : "Sets only the API version and the kind.\n")
                        .addModifiers(PUBLIC)
                        .build())
                .addMethod(MethodSpec.methodBuilder("builder")
                        .addJavadoc("Returns an empty builder.\n")
                        .addModifiers(PUBLIC, STATIC)
                        .returns(builder)
                        .addStatement("return new $T(new $T())", builder, name)
                        .build())
                .addMethod(MethodSpec.methodBuilder("toBuilder")
                        .addJavadoc("Returns a builder that starts from a deep copy of this.\n")
                        .addModifiers(PUBLIC)
                        .returns(builder)
                        .addStatement("return new $T(deepCopy())", builder)
                        .build());
        Kind kind = shape.kind();
        if (kind != null) {
            KindMembers.addTo(type, kind);
        }
        for (Property property : properties) {
            type.addField(field(property));
            addAccessors(property);
        }
        return type.addSuperinterface(Types.generic(Types.DEEP_COPYABLE, name))
                .addMethod(deepCopy())
                .addMethod(fieldNames())
                .addMethod(fieldValues())
                .addType(BuilderEmitter.emit(name, properties, kind))
                .build();
    }

    private static FieldSpec field(Property property) {
        FieldSpec.Builder field = FieldSpec.builder(Types.nullable(property.storedType()), property.variable(), PRIVATE)
                .addAnnotation(
                        Types.annotation(Types.JSON_PROPERTY, property.field().jsonName()));
        if (property.type().innermost() instanceof ValueType.Existing existing
                && !(existing.reused().requiredLists().isEmpty()
                        && existing.reused().requiredMaps().isEmpty())) {
            String prefix = mapSteps(property.type());
            AnnotationSpec.Builder paths = AnnotationSpec.builder(Types.WRITE_EMPTY);
            existing.reused().requiredLists().forEach(path -> paths.addMember("lists", "$S", prefix + path));
            existing.reused().requiredMaps().forEach(path -> paths.addMember("maps", "$S", prefix + path));
            field.addAnnotation(paths.build());
        }
        return field.build();
    }

    private static String mapSteps(ValueType type) {
        if (type instanceof ValueType.ListOf list) {
            return mapSteps(list.element());
        }
        return type instanceof ValueType.MapOf map ? "*." + mapSteps(map.element()) : "";
    }

    private void addAccessors(Property property) {
        Shape.Field field = property.field();
        CodeBlock stored = CodeBlock.of("$N", property.variable());
        if (property.isConverted()) {
            addGetter(field.stem(), property.exposedType(), property.convert("decode"), Docs.ofField(property));
            addSetter(property, field.stem(), property.exposedType(), property.convert("encode"));
            addGetter(field.textStem(), property.storedType(), stored, Docs.ofText(property));
        } else {
            addGetter(field.stem(), property.storedType(), stored, Docs.ofField(property));
        }
        addSetter(property, property.storedStem(), property.storedType(), stored);
        if (field.nullable()) {
            addExplicitNull(property);
        }
    }

    private void addGetter(String stem, TypeName returned, CodeBlock value, String javadoc) {
        type.addMethod(MethodSpec.methodBuilder("get" + stem)
                .addJavadoc("$L", javadoc)
                .addModifiers(PUBLIC)
                .returns(Types.nullable(returned))
                .addStatement("return $L", value)
                .build());
    }

    private void addSetter(Property property, String stem, TypeName taken, CodeBlock value) {
        MethodSpec.Builder setter = MethodSpec.methodBuilder("set" + stem)
                .addJavadoc("Sets {@link #get$L()}. Null leaves the field out.\n", stem)
                .addModifiers(PUBLIC)
                .addParameter(Types.nullable(taken), property.variable())
                .addStatement("this.$N = $L", property.variable(), value);
        if (property.field().nullable()) {
            setter.addStatement(
                    "explicitNull($L, false)", Types.literal(property.field().jsonName()));
        }
        type.addMethod(setter.build());
    }

    /** {@code setFee(null)} leaves the field out, as with any other, so Jackson needs a setter of its own. */
    private void addExplicitNull(Property property) {
        String stem = property.field().stem();
        String json = property.field().jsonName();
        String variable = property.variable();
        type.addMethod(MethodSpec.methodBuilder("is" + stem + "Null")
                        .addJavadoc("Whether {@link #get$L()} is an explicit null, and not just absent.\n", stem)
                        .addModifiers(PUBLIC)
                        .returns(boolean.class)
                        .addStatement("return hasExplicitNull($L)", Types.literal(json))
                        .build())
                .addMethod(MethodSpec.methodBuilder("set" + stem + "Null")
                        .addJavadoc("Makes {@link #get$L()} an explicit null, which is written out.\n", stem)
                        .addModifiers(PUBLIC)
                        .addStatement("this.$N = null", variable)
                        .addStatement("explicitNull($L, true)", Types.literal(json))
                        .build())
                .addMethod(MethodSpec.methodBuilder("read" + stem)
                        .addAnnotation(Types.annotation(Types.JSON_PROPERTY, json))
                        .addModifiers(PRIVATE)
                        .addParameter(Types.nullable(property.storedType()), variable)
                        .addStatement("this.$N = $N", variable, variable)
                        .addStatement("explicitNull($L, $N == null)", Types.literal(json), variable)
                        .build());
    }

    private MethodSpec deepCopy() {
        MethodSpec.Builder method = MethodSpec.methodBuilder("deepCopy")
                .addAnnotation(Override.class)
                .addModifiers(PUBLIC)
                .returns(name)
                .addStatement("$T copy = new $T()", name, name);
        if (!header.isEmpty()) {
            method.addCode(KindMembers.copy());
        }
        for (Property property : properties) {
            String source = property.variable().equals("copy") ? "this.copy" : property.variable();
            method.addStatement("copy.$N = $L", property.variable(), copy(property.type(), source, 1));
        }
        return method.addStatement("copyExtrasTo(copy)")
                .addStatement("return copy")
                .build();
    }

    private CodeBlock copy(ValueType type, String source, int depth) {
        ValueType element = type.element();
        boolean usersOwn = type.innermost() instanceof ValueType.Existing existing
                && !existing.reused().fabric8();
        String container = type instanceof ValueType.ListOf ? "list" : "map";
        if (type instanceof ValueType.Generated) {
            return CodeBlock.of("$L == null ? null : $L.deepCopy()", source, source);
        } else if (element instanceof ValueType.Generated generated) {
            return CodeBlock.of("$T.$L($L, $T::deepCopy)", Types.COPIES, container, source, generated.type());
        } else if (usersOwn && element != null) {
            String item = "item" + depth;
            return CodeBlock.of(
                    "$T.$L($L, $L -> $L)", Types.COPIES, container, source, item, copy(element, item, depth + 1));
        } else if (usersOwn) {
            return CodeBlock.of("copyExisting($L, $T::of)", source, deepCopy);
        } else if (element != null || type instanceof ValueType.Existing || type instanceof ValueType.Json) {
            return CodeBlock.of("$T.of($L)", Types.COPIES, source);
        }
        return CodeBlock.of("$L", source);
    }

    private MethodSpec fieldNames() {
        CodeBlock names = Stream.concat(header.stream(), shape.fields().stream().map(Shape.Field::jsonName))
                .map(Types::literal)
                .collect(CodeBlock.joining(",$W"));
        return MethodSpec.methodBuilder("fieldNames")
                .addAnnotation(Override.class)
                .addModifiers(PROTECTED)
                .returns(Types.generic(Types.LIST, Types.STRING))
                .addStatement("return $T.of($L)", Types.LIST, names)
                .build();
    }

    private MethodSpec fieldValues() {
        CodeBlock values = Stream.concat(header.stream(), properties.stream().map(Property::variable))
                .map(variable -> CodeBlock.of("$N", variable))
                .collect(CodeBlock.joining(",$W"));
        TypeName array = ArrayTypeName.of(Types.nullable(Types.OBJECT));
        return MethodSpec.methodBuilder("fieldValues")
                .addAnnotation(Override.class)
                .addModifiers(PROTECTED)
                .returns(array)
                .addStatement("return new $T {$L}", array, values)
                .build();
    }
}
