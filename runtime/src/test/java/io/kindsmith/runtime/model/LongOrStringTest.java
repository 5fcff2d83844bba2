package io.kindsmith.runtime.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongOrStringTest {
    private final KubernetesSerialization json = new KubernetesSerialization();

    @Test
    void keepsItsJsonTypeAndAllBits() {
        String text = "[7,\"7\",9223372036854775807,\"\"]";

        LongOrString[] values = json.unmarshal(text, LongOrString[].class);

        assertThat(json.asJson(values)).isEqualTo(text);
        assertThat(values[0]).isEqualTo(LongOrString.of(7)).isNotEqualTo(values[1]);
        assertThatThrownBy(values[1]::longValue).isInstanceOf(IllegalStateException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.5", "9223372036854775808", "true", "{}"})
    void refusesAnyOtherValue(String value) {
        assertThatThrownBy(() -> json.unmarshal("[" + value + "]", LongOrString[].class))
                .rootCause()
                .isInstanceOfAny(IllegalArgumentException.class, ArithmeticException.class);
    }

    @Test
    void convertsToFabric8sTypesOrRefuses() {
        assertThat(LongOrString.of(new IntOrString(80)).toIntOrString()).isEqualTo(new IntOrString(80));
        assertThat(LongOrString.of("80").toIntOrString().getStrVal()).isEqualTo("80");
        assertThat(LongOrString.of(1024).toQuantity()).isEqualTo(new Quantity("1Ki"));
        assertThatThrownBy(LongOrString.of(1L << 32)::toIntOrString).isInstanceOf(ArithmeticException.class);
    }
}
