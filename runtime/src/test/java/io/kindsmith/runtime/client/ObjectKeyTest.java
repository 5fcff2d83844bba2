package io.kindsmith.runtime.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectKeyTest {
    @Test
    void readsWhatItPrints() {
        assertThat(ObjectKey.parse("shop/web"))
                .isEqualTo(new ObjectKey("shop", "web"))
                .hasToString("shop/web");
        assertThat(ObjectKey.parse("node")).isEqualTo(new ObjectKey("", "node")).hasToString("node");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a/b/c", "a/", ""})
    void refusesOtherText(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> ObjectKey.parse(text));
    }
}
