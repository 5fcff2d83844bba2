package io.kindsmith.runtime.controller;

import io.kindsmith.testkit.KubernetesExtension;
import org.junit.jupiter.api.extension.RegisterExtension;

class RealMetadataOnlyTest extends MetadataOnlyContract {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.real().crdsFromResource(Widget.CRD);

    @Override
    KubernetesExtension kubernetes() {
        return kubernetes;
    }
}
