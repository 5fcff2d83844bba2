package io.kindsmith.codegen.internal.emit.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.Collections;
import org.junit.jupiter.api.Test;

class SourceFileTest {
    private static final ClassName OWNER = ClassName.get("com.acme", "Model");

    private final Imports imports = new Imports(OWNER);
    private final SourceFile file = new SourceFile(OWNER, imports);

    @Test
    void aNameThatIsTakenIsWrittenInFull() {
        ClassName ours = OWNER.peerClass("Probe");
        imports.prefer(ours);

        assertThat(file.format(
                        "$1 $Model $2 $3 $List $4 $5 $6",
                        OWNER,
                        ClassName.get("org.other", "Probe"),
                        ours,
                        ClassName.get("org.other", "List"),
                        ClassName.get("org.other", "String"),
                        ClassName.get("org.other", "Builder")))
                .isEqualTo("Model io.kindsmith.runtime.model.Model org.other.Probe Probe List org.other.List"
                        + " org.other.String org.other.Builder");
        assertThat(imports.declarations()).isEqualTo("import java.util.List;\n");
    }

    @Test
    void nullableStandsWhereJavaWantsATypeAnnotation() {
        TypeName bytes = Types.nullable(ArrayTypeName.of(TypeName.BYTE));

        assertThat(file.format(
                        "$1; $2; $3",
                        Types.nullable(Types.generic(Types.LIST, bytes)),
                        Types.nullable(ClassName.get("org.other", "Outer", "Inner")),
                        Types.nullable(ClassName.get("org.other", "Model"))))
                .isEqualTo("@Nullable List<byte @Nullable []>; Outer.@Nullable Inner; org.other.@Nullable Model");
        assertThat(imports.declarations()).contains("import org.other.Outer;");
    }

    @Test
    void anArgumentIsNoTemplate() {
        assertThat(file.format("f($1)", file.format("$1", "$1 $List $"))).isEqualTo("f($1 $List $)");
    }

    @Test
    void aLongListIsWrapped() {
        file.list("f(", Collections.nCopies(3, "x".repeat(50)), ");");

        assertThat(file.finish().content()).endsWith("f(%1$s, %1$s,\n        %1$s);\n".formatted("x".repeat(50)));
    }
}
