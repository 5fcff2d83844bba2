package io.kindsmith.testkit;

import org.junit.jupiter.api.extension.RegisterExtension;

class EmbeddedConformanceTest extends Conformance {
    @RegisterExtension
    static KubernetesExtension kubernetes = setUp(KubernetesExtension.embedded());

    @Override
    KubernetesExtension kubernetes() {
        return kubernetes;
    }
}
