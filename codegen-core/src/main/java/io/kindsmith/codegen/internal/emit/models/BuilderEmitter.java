package io.kindsmith.codegen.internal.emit.models;

import static java.util.stream.Collectors.toSet;
import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.shape.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a class's nested builder. It fills a private model through its setters, under fabric8's method names. */
final class BuilderEmitter {
    private final ClassName owner;
    private final ClassName name;
    private final TypeSpec.Builder type;

    private BuilderEmitter(ClassName owner) {
        this.owner = owner;
        this.name = owner.nestedClass("Builder");
        this.type = TypeSpec.classBuilder(name)
                .addJavadoc("Builds {@link $T} objects. A field that is not set, or set to null, is left out.\n", owner)
                .addModifiers(PUBLIC, STATIC, FINAL)
                .superclass(Types.generic(Types.MODEL_BUILDER, owner, name))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(PRIVATE)
                        .addParameter(owner, "model")
                        .addStatement("super(model)")
                        .build());
    }

    static TypeSpec emit(ClassName owner, List<Property> properties, @Nullable Kind kind) {
        BuilderEmitter emitter = new BuilderEmitter(owner);
        if (kind != null) {
            emitter.addMetadata(
                    kind,
                    properties.stream().map(property -> property.field().stem()).collect(toSet()));
        }
        properties.forEach(emitter::addMethods);
        return emitter.type.build();
    }

    /** A field of the kind's own, such as a {@code name} beside {@code spec}, keeps its method's name. */
    private void addMetadata(Kind kind, Set<String> stems) {
        add(method("withMetadata", "Sets the metadata to a copy of the given.\n")
                .addParameter(Types.nullable(Types.OBJECT_META), "metadata")
                .addStatement("model.setMetadata($T.of(metadata))", Types.COPIES));
        for (String stem : kind.namespaced() ? List.of("Name", "Namespace") : List.of("Name")) {
            String field = stem.toLowerCase(Locale.ROOT);
            if (!stems.contains(stem)) {
                add(method("with" + stem, "Sets {@code metadata.$L}.\n", field)
                        .addParameter(Types.STRING, field)
                        .addStatement("metadataOf(model).set$L($N)", stem, field));
            }
        }
        for (String stem : List.of("Labels", "Annotations")) {
            if (!stems.contains(stem)) {
                add(method("addTo" + stem, "Adds to {@code metadata.$L}.\n", stem.toLowerCase(Locale.ROOT))
                        .addParameter(Types.STRING, "key")
                        .addParameter(Types.STRING, "value")
                        .addStatement("$T metadata = metadataOf(model)", Types.OBJECT_META)
                        .addStatement("metadata.set$1L(put(metadata.get$1L(), key, value))", stem));
            }
        }
    }

    private void addMethods(Property property) {
        String stem = property.field().stem();
        String variable = property.variable();
        if (property.isConverted()) {
            addWith(stem, Types.nullable(property.exposedType()), variable, CodeBlock.of("$N", variable));
        }
        // The adders change the list or map in place, so it must not be the caller's.
        CodeBlock stored = CodeBlock.of(property.element() == null ? "$N" : "copyOf($N)", variable);
        addWith(property.storedStem(), Types.nullable(property.storedType()), variable, stored);

        // withReplicas(3) needs an overload, and one of a primitive type would throw on a null Integer.
        TypeName number = Types.nullable(ClassName.get(Number.class));
        if (property.type() == ValueType.Scalar.DECIMAL) {
            addWith(stem, number, variable, CodeBlock.of("decimalOf($N)", variable));
        } else if (property.type() == ValueType.Scalar.LONG) {
            addWith(stem, number, variable, CodeBlock.of("longOf($N)", variable));
        }
        if (property.field().nullable()) {
            add(method("with" + stem + "Null", "Makes {@link $T#get$L()} an explicit null.\n", owner, stem)
                    .addStatement("model.set$LNull()", stem));
        }
        if (property.exposedType() instanceof ParameterizedTypeName container) {
            addAdder(stem, container);
        }
    }

    private void addWith(String stem, TypeName taken, String variable, CodeBlock value) {
        add(method("with" + stem, "Sets {@link $T#get$L()}.\n", owner, stem)
                .addParameter(taken, variable)
                .addStatement("$L.set$L($L)", variable.equals("model") ? "this.model" : "model", stem, value));
    }

    private void addAdder(String stem, ParameterizedTypeName container) {
        MethodSpec.Builder adder = method("addTo" + stem, "Adds to {@link $T#get$L()}.\n", owner, stem);
        List<TypeName> arguments = container.typeArguments();
        TypeName element = arguments.get(arguments.size() - 1);
        String call;
        if (arguments.size() == 2) {
            adder.addParameter(Types.STRING, "key").addParameter(element, "value");
            call = "put(model.get$1L(), key, value)";
        } else if (element instanceof ClassName plain
                && !plain.withoutAnnotations().equals(Types.OBJECT)) {
            adder.addParameter(ArrayTypeName.of(element), "items").varargs();
            call = "addAll(model.get$1L(), items)";
        } else {
            // Varargs of a generic type warn, and those of Object or an array are easy to misread.
            adder.addParameter(element, "item");
            call = "add(model.get$1L(), item)";
        }
        add(adder.addStatement("model.set$1L(" + call + ")", stem));
    }

    private MethodSpec.Builder method(String methodName, String javadoc, Object... arguments) {
        return MethodSpec.methodBuilder(methodName)
                .addJavadoc(javadoc, arguments)
                .addModifiers(PUBLIC)
                .returns(name);
    }

    private void add(MethodSpec.Builder method) {
        type.addMethod(method.addStatement("return this").build());
    }
}
