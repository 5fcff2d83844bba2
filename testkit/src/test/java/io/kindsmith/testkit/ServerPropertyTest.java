package io.kindsmith.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ServerPropertyTest {
    private static final String PROPERTY = "kindsmith.testkit.server";

    private final String before = System.getProperty(PROPERTY);

    @AfterEach
    void restore() {
        System.getProperties().compute(PROPERTY, (name, now) -> before);
    }

    @Test
    void thePropertyPicksTheServer() {
        System.clearProperty(PROPERTY);
        assertThat(KubernetesExtension.create().isReal()).isFalse();

        System.setProperty(PROPERTY, "real");
        assertThat(KubernetesExtension.create().isReal()).isTrue();

        System.setProperty(PROPERTY, "kind");
        assertThatIllegalArgumentException()
                .isThrownBy(KubernetesExtension::create)
                .withMessageContaining("must be embedded or real, not 'kind'");
    }
}
