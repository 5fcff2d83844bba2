package io.kindsmith.webhook;

import io.kindsmith.testkit.KubernetesExtension;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;

class RealServerTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.real();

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
