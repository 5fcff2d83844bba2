package io.kindsmith.runtime.manager;

import static io.kindsmith.runtime.manager.Replica.createConfigMap;
import static io.kindsmith.runtime.manager.Replica.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.coordination.v1.LeaseSpec;
import io.fabric8.kubernetes.api.model.rbac.PolicyRuleBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.kindsmith.testkit.KubernetesExtension;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(300)
class RealLeaderElectionTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.real();

    private static Replica replica(KubernetesClient client, String identity) {
        LeaderElectionOptions election = LeaderElectionOptions.defaults()
                .namespace(kubernetes.namespace())
                .identity(identity)
                .leaseDuration(Duration.ofMinutes(3))
                .renewDeadline(Duration.ofMinutes(2))
                .retryPeriod(Duration.ofMillis(100))
                .releaseOnStop(true);
        return new Replica(
                client, kubernetes.namespace(), ManagerOptions.defaults().leaderElection(election));
    }

    private static LeaseSpec lease() {
        return kubernetes.client().leases().withName("tester").get().getSpec();
    }

    @Test
    void leaseIsRenewedAndHandedOverWithOnlyTheDocumentedPermissions() {
        KubernetesClient client = kubernetes
                .cluster()
                .userWith(
                        new PolicyRuleBuilder()
                                .withApiGroups("coordination.k8s.io")
                                .withResources("leases")
                                .withVerbs("get", "create", "update")
                                .build(),
                        new PolicyRuleBuilder()
                                .withApiGroups("")
                                .withResources("configmaps")
                                .withVerbs("list", "watch")
                                .build())
                .client();
        createConfigMap(kubernetes, "a");
        try (Replica two = replica(client, "two")) {
            try (Replica one = replica(client, "one")) {
                one.manager.start();
                until(() -> one.reconciled.contains("a"));
                two.manager.start();
                LeaseSpec first = lease();
                until(() -> lease().getRenewTime().isAfter(first.getRenewTime()));
                assertThat(lease().getAcquireTime()).isEqualTo(first.getAcquireTime());
                assertThat(two.reconciled).isEmpty();
            }
            until(() -> two.reconciled.contains("a"));
            assertThat(lease().getHolderIdentity()).isEqualTo("two");
            assertThat(lease().getLeaseTransitions()).isOne();
        }
    }
}
