package io.kindsmith.codegen.internal.emit.models;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import io.kindsmith.codegen.internal.classpath.Fabric8Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The classes that generated models refer to. The generator has none of the libraries on its own class path. */
final class Types {
    private static final String RUNTIME = "io.kindsmith.runtime.model";
    private static final String JACKSON = "com.fasterxml.jackson.annotation";

    static final ClassName STRING = ClassName.get(String.class);
    static final ClassName OBJECT = ClassName.get(Object.class);
    static final ClassName LIST = ClassName.get(List.class);
    static final ClassName MAP = ClassName.get(Map.class);

    static final ClassName MODEL = ClassName.get(RUNTIME, "Model");
    static final ClassName MODEL_BUILDER = ClassName.get(RUNTIME, "ModelBuilder");
    static final ClassName OPEN_ENUM = ClassName.get(RUNTIME, "OpenEnum");
    static final ClassName READ_AS_DECLARED = ClassName.get(RUNTIME, "ReadAsDeclared");
    static final ClassName TEXT_CODEC = ClassName.get(RUNTIME, "TextCodec");
    static final ClassName WRITE_EMPTY = ClassName.get(RUNTIME, "WriteEmpty");
    static final ClassName COPIES = ClassName.get("io.kindsmith.runtime.copy", "Copies");
    static final ClassName DEEP_COPYABLE = ClassName.get("io.kindsmith.runtime.copy", "DeepCopyable");

    static final ClassName HAS_METADATA = ClassName.get(Fabric8Names.MODEL_PACKAGE, "HasMetadata");
    static final ClassName NAMESPACED = ClassName.get(Fabric8Names.MODEL_PACKAGE, "Namespaced");
    static final ClassName OBJECT_META = ClassName.get(Fabric8Names.MODEL_PACKAGE, "ObjectMeta");

    static final ClassName JSON_CREATOR = ClassName.get(JACKSON, "JsonCreator");
    static final ClassName JSON_PROPERTY = ClassName.get(JACKSON, "JsonProperty");
    static final ClassName JSON_PROPERTY_ORDER = ClassName.get(JACKSON, "JsonPropertyOrder");

    static final ClassName NULL_UNMARKED = ClassName.get("org.jspecify.annotations", "NullUnmarked");
    private static final AnnotationSpec NULLABLE = AnnotationSpec.builder(
                    ClassName.get("org.jspecify.annotations", "Nullable"))
            .build();

    /** Linters and coverage tools know it by its simple name. The JDK's would make a module require java.compiler. */
    static final AnnotationSpec GENERATED = fabric8Annotation("Generated", "io.kindsmith");

    private Types() {}

    static TypeName nullable(TypeName type) {
        return type.annotated(NULLABLE);
    }

    static TypeName generic(ClassName raw, TypeName... arguments) {
        return ParameterizedTypeName.get(raw, arguments);
    }

    static AnnotationSpec fabric8Annotation(String name, String value) {
        return annotation(ClassName.get("io.fabric8.kubernetes.model.annotation", name), value);
    }

    static AnnotationSpec annotation(ClassName type, String value) {
        return AnnotationSpec.builder(type).addMember("value", literal(value)).build();
    }

    /** Returns a string literal on one line. JavaPoet's own breaks at U+2028, in the middle of the string. */
    static CodeBlock literal(String text) {
        StringBuilder literal = new StringBuilder("\"");
        text.chars().forEach(c -> {
            if (c == '"' || c == '\\') {
                literal.append('\\').append((char) c);
            } else if (c < ' ') {
                // The compiler would read a Unicode escape of a line feed as the end of the line.
                literal.append(String.format(Locale.ROOT, "\\%03o", c));
            } else if (c > '~') {
                literal.append(String.format(Locale.ROOT, "\\u%04x", c));
            } else {
                literal.append((char) c);
            }
        });
        return CodeBlock.of("$L", literal.append('"'));
    }
}
