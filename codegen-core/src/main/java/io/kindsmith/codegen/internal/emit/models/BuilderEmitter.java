package io.kindsmith.codegen.internal.emit.models;

import static java.util.stream.Collectors.toSet;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.shape.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a class's nested builder. It fills a private model through its setters, under fabric8's method names. */
final class BuilderEmitter {
    private final SourceFile file;
    private final ClassName owner;

    private BuilderEmitter(SourceFile file, ClassName owner) {
        this.file = file;
        this.owner = owner;
    }

    static void emit(SourceFile file, ClassName owner, List<Property> properties, @Nullable Kind kind) {
        file.open("""
                /** Builds {@link $1} objects. A field that is not set, or set to null, is left out. */
                public static final class Builder extends $ModelBuilder<$1, Builder> {
                """, owner);
        file.member("""
                private Builder($1 model) {
                    super(model);
                }
                """, owner);
        BuilderEmitter emitter = new BuilderEmitter(file, owner);
        if (kind != null) {
            emitter.addMetadata(
                    kind,
                    properties.stream().map(property -> property.field().stem()).collect(toSet()));
        }
        properties.forEach(emitter::addMethods);
        file.close();
    }

    /** A field of the kind's own, such as a {@code name} beside {@code spec}, keeps its method's name. */
    private void addMetadata(Kind kind, Set<String> stems) {
        file.member("""
                /** Sets the metadata to a copy of the given. */
                public Builder withMetadata($1 metadata) {
                    model.setMetadata($Copies.of(metadata));
                    return this;
                }
                """, Types.NULLABLE_METADATA);
        for (String stem : kind.namespaced() ? List.of("Name", "Namespace") : List.of("Name")) {
            if (!stems.contains(stem)) {
                file.member("""
                        /** Sets {@code metadata.$2}. */
                        public Builder with$1(String $2) {
                            metadataOf(model).set$1($2);
                            return this;
                        }
                        """, stem, stem.toLowerCase(Locale.ROOT));
            }
        }
        for (String stem : List.of("Labels", "Annotations")) {
            if (!stems.contains(stem)) {
                file.member("""
                        /** Adds to {@code metadata.$2}. */
                        public Builder addTo$1(String key, String value) {
                            $ObjectMeta metadata = metadataOf(model);
                            metadata.set$1(put(metadata.get$1(), key, value));
                            return this;
                        }
                        """, stem, stem.toLowerCase(Locale.ROOT));
            }
        }
    }

    private void addMethods(Property property) {
        String stem = property.field().stem();
        String variable = property.variable();
        if (property.isConverted()) {
            addWith(stem, property.exposedType(), variable, variable);
        }
        // The adders change the list or map in place, so it must not be the caller's.
        String stored = property.storedType() instanceof ParameterizedTypeName container
                ? file.format("Builder.<$1>copyOf($2)", Types.element(container), variable)
                : variable;
        addWith(property.storedStem(), property.storedType(), variable, stored);

        // withReplicas(3) needs an overload, and one of a primitive type would throw on a null Integer.
        if (property.type() == ValueType.Scalar.DECIMAL) {
            addWith(stem, Types.NUMBER, variable, "decimalOf(" + variable + ")");
        } else if (property.type() == ValueType.Scalar.LONG) {
            addWith(stem, Types.NUMBER, variable, "longOf(" + variable + ")");
        }
        if (property.field().nullable()) {
            file.member("""
                    /** Makes {@link $1#get$2()} an explicit null. */
                    public Builder with$2Null() {
                        model.set$2Null();
                        return this;
                    }
                    """, owner, stem);
        }
        if (property.exposedType() instanceof ParameterizedTypeName container) {
            addAdder(stem, container);
        }
    }

    private void addWith(String stem, TypeName taken, String variable, String value) {
        file.member(
                """
                /** Sets {@link $1#get$2()}. */
                public Builder with$2($3 $4) {
                    $5.set$2($6);
                    return this;
                }
                """,
                owner,
                stem,
                Types.nullable(taken),
                variable,
                variable.equals("model") ? "this.model" : "model",
                value);
    }

    private void addAdder(String stem, ParameterizedTypeName container) {
        TypeName element = Types.element(container);
        String parameters;
        String call;
        if (container.typeArguments().size() == 2) {
            parameters = "String key, $1 value";
            call = "put($1, key, value)";
        } else if (element instanceof ClassName plain && !plain.canonicalName().equals(Types.OBJECT.canonicalName())) {
            parameters = "$1... items";
            call = "addAll($1, items)";
        } else {
            // Varargs of a generic type warn, and those of Object or an array are easy to misread.
            parameters = "$1 item";
            call = "add($1, item)";
        }
        file.member(
                """
                /** Adds to {@link $1#get$2()}. */
                public Builder addTo$2($3) {
                    model.set$2($4);
                    return this;
                }
                """,
                owner,
                stem,
                file.format(parameters, element),
                file.format("Builder.<$2>" + call, "model.get" + stem + "()", element));
    }
}
