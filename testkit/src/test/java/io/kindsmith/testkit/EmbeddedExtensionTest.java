package io.kindsmith.testkit;

import org.junit.jupiter.api.extension.RegisterExtension;

class EmbeddedExtensionTest extends ExtensionContract {
    @RegisterExtension
    static KubernetesExtension kubernetes = KubernetesExtension.embedded().crds(Gadget.class);

    @Override
    KubernetesExtension kubernetes() {
        return kubernetes;
    }
}
