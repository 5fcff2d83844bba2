package io.kindsmith.testkit;

import org.junit.jupiter.api.extension.RegisterExtension;

class RealExtensionTest extends ExtensionContract {
    @RegisterExtension
    static KubernetesExtension kubernetes =
            KubernetesExtension.real().crds(Gadget.class).controllerManager("garbagecollector");

    @Override
    KubernetesExtension kubernetes() {
        return kubernetes;
    }
}
