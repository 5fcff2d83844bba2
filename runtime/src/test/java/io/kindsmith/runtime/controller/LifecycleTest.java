package io.kindsmith.runtime.controller;

import io.kindsmith.testkit.KubernetesExtension;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;

class LifecycleTest {
    @Nested
    class OnTheEmbeddedServer extends LifecycleContract {
        @RegisterExtension
        static final KubernetesExtension kubernetes =
                KubernetesExtension.embedded().crdsFromResource(Widget.CRD).crds(Tank.class);

        OnTheEmbeddedServer() {
            super(kubernetes);
        }
    }

    @Nested
    class OnARealServer extends LifecycleContract {
        @RegisterExtension
        static final KubernetesExtension kubernetes =
                KubernetesExtension.real().crdsFromResource(Widget.CRD).crds(Tank.class);

        OnARealServer() {
            super(kubernetes);
        }
    }
}
