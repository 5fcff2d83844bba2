package io.kindsmith.runtime.client;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ResourceTypeTest {
    @Test
    void aHandWrittenClassIsCopiedWithNoGeneratedCode() {
        Gadget source = Gadget.of("a", 3, "tier", "web");
        Gadget copy = ResourceType.of(Gadget.class).copy(source);
        assertThat(copy).isEqualTo(source);

        copy.getMetadata().getLabels().clear();
        assertThat(source.getMetadata().getLabels()).containsEntry("tier", "web");
    }
}
