package io.kindsmith.webhook;

import io.kindsmith.testkit.KubernetesExtension;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;

class EmbeddedServerTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded();

    @Nested
    class Upgrade extends UpgradeContract {
        Upgrade() {
            super(kubernetes);
        }
    }

    @Nested
    class Admitting extends AdmissionContract {
        Admitting() {
            super(kubernetes);
        }
    }
}
