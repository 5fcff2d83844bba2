package io.kindsmith.codegen.internal.emit.models;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.shape.Shape;
import java.util.Set;

/** Writes an enum, with one more constant that stands for every value the schema does not list. */
final class EnumEmitter {
    private EnumEmitter() {}

    static OutputFile emit(Shape.OfEnum shape, Set<ClassName> generated) {
        Imports imports = new Imports(shape.name());
        // A kind may have any name, and would hide the class of java.lang.
        ClassName exception = shape.name().peerClass("IllegalStateException");
        if (generated.contains(exception)) {
            imports.prefer(exception);
        }
        SourceFile file = new SourceFile(shape.name(), imports);
        file.javadoc(Docs.ofShape(shape));
        file.open("""
                @$Generated("io.kindsmith")
                @$NullMarked
                public enum $1 implements $OpenEnum {
                """, shape.name());
        shape.constants().forEach((value, constant) -> {
            file.javadoc("The value " + Docs.json(value) + ".");
            file.member("$1($2),", constant, Types.literal(value));
        });
        file.member("""
                /** Any other value. The model keeps it, and its {@code AsString} getter has it. */
                UNRECOGNIZED(null);

                static final $TextCodec<$1> TEXT_CODEC = $TextCodec.<$1>ofEnum(UNRECOGNIZED);

                private final @$Nullable String value;

                $1(@$Nullable String value) {
                    this.value = value;
                }

                /** Returns the constant that JSON spells this way, or {@link #UNRECOGNIZED}. */
                @$JsonCreator
                public static $1 of(String value) {
                    return TEXT_CODEC.decode(value);
                }

                @Override
                public String value() {
                    if (value == null) {
                        throw new $IllegalStateException("UNRECOGNIZED has no value");
                    }
                    return value;
                }
                """, shape.name());
        file.close();
        return file.finish();
    }
}
