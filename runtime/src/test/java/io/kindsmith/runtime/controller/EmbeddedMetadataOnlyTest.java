package io.kindsmith.runtime.controller;

import io.kindsmith.testkit.KubernetesExtension;
import org.junit.jupiter.api.extension.RegisterExtension;

class EmbeddedMetadataOnlyTest extends MetadataOnlyContract {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded().crdsFromResource(Widget.CRD);

    @Override
    KubernetesExtension kubernetes() {
        return kubernetes;
    }
}
