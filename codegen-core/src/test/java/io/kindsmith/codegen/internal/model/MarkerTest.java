package io.kindsmith.codegen.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkerTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"@", "@\npackage a;", "\uFEFF@\r\n", "// © Acme\n\n@\n", "/* a\n * package b; // c\n */\n@\n"})
    void isFoundAmongTheLeadingComments(String source) {
        assertThat(Marker.isIn(source.replace("@", Marker.LINE).getBytes(UTF_8)))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "package a;\n@\n", "/*\n@\n*/", "/*/\n@\n", "// Once: @\n", "@ Edited since.\n", "/"})
    void isNotFoundAnywhereElse(String source) {
        assertThat(Marker.isIn(source.replace("@", Marker.LINE).getBytes(UTF_8)))
                .isFalse();
    }
}
