package io.kindsmith.testkit;

import org.junit.jupiter.api.extension.RegisterExtension;

class RealConformanceTest extends Conformance {
    @RegisterExtension
    static KubernetesExtension kubernetes = setUp(KubernetesExtension.real());

    @Override
    KubernetesExtension kubernetes() {
        return kubernetes;
    }
}
