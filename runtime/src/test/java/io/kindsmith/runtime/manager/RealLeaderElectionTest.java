package io.kindsmith.runtime.manager;

import static io.kindsmith.runtime.manager.Replica.createConfigMap;
import static io.kindsmith.runtime.manager.Replica.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseSpec;
import io.fabric8.kubernetes.api.model.rbac.PolicyRuleBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.kindsmith.runtime.cache.TcpProxy;
import io.kindsmith.testkit.KubernetesExtension;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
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

    @Test
    void aCandidateLeavesAConnectionThatHasGoneSilent() throws Exception {
        var leases = kubernetes.client().leases();
        leases.resource(new LeaseBuilder()
                        .withNewMetadata()
                        .withName("tester")
                        .endMetadata()
                        .withNewSpec()
                        .withHolderIdentity("other")
                        .withLeaseDurationSeconds(3600)
                        .endSpec()
                        .build())
                .create();
        CountDownLatch sawLeader = new CountDownLatch(1);
        LeaderElectionOptions election = LeaderElectionOptions.defaults()
                .namespace(kubernetes.namespace())
                .identity("candidate")
                .retryPeriod(Duration.ofMillis(100))
                .onNewLeader(leader -> sawLeader.countDown());

        // Over HTTP/2, the JDK's client would send every later request down the dead connection.
        try (TcpProxy proxy = new TcpProxy(URI.create(kubernetes.config().getMasterUrl()));
                KubernetesClient client = new KubernetesClientBuilder()
                        .withConfig(proxy.route(kubernetes.config()))
                        .withHttpClientFactory(new JdkHttpClientFactory())
                        .build();
                Replica candidate = new Replica(
                        client,
                        kubernetes.namespace(),
                        ManagerOptions.defaults().leaderElection(election))) {
            candidate.manager.start();
            sawLeader.await();
            proxy.silence();
            leases.withName("tester").delete();

            until(() -> leases.withName("tester").get() != null);
            assertThat(lease().getHolderIdentity()).isEqualTo("candidate");
        }
    }
}
