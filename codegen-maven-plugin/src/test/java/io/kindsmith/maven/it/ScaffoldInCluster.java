package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceBuilder;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.authorization.v1.SelfSubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.kindsmith.testkit.ClusterUser;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The scaffolded jar and its deploy folder on a real API server. No garbage collector runs, and no kubelet. */
abstract class ScaffoldInCluster {
    private static final String HOME = "bakery-system";
    private static final String RECONCILES = "controller_runtime_reconcile_total";
    private static final String LEADS = "leader_election_master_status";

    @RegisterExtension
    static KubernetesExtension kubernetes = KubernetesExtension.real()
            .apiServerFlags("--enable-admission-plugins=OwnerReferencesPermissionEnforcement");

    private static Project bakery;
    private static Kubectl kubectl;
    private static PodSpec pod;
    private static ClusterUser account;
    private static Path kubeconfig;

    @BeforeAll
    static void deploy() throws Exception {
        Scaffolded.fromTypes().build().succeeded();
        bakery = Scaffolded.fromTypes().project();
        kubectl = new Kubectl(kubernetes, bakery);
        kubectl.deploy();
        pod = kubernetes
                .client()
                .apps()
                .deployments()
                .inNamespace(HOME)
                .withName("bakery")
                .require()
                .getSpec()
                .getTemplate()
                .getSpec();
        account = kubernetes.cluster().serviceAccount(HOME, pod.getServiceAccountName());
        kubeconfig = kubectl.kubeconfigOf(account, HOME);
    }

    @Test
    void theServerAcceptsEveryExample() throws Exception {
        assertThat(kubectl.run("apply", "--dry-run=server", "-f", "examples"))
                .contains("bakery.shop.example.com/example created")
                .hasLineCount(5);
    }

    /** The project's CrossFieldRuleTest has had the same answers from the embedded server and the validator. */
    @Test
    void aCrossFieldRuleOfAnAnnotatedTypeHoldsOnARealServerToo() {
        assertThatThrownBy(() -> order(4))
                .isInstanceOfSatisfying(
                        KubernetesClientException.class,
                        e -> assertThat(e.getStatus().getMessage())
                                .isEqualTo("Main.shop.example.com \"order\" is invalid:"
                                        + " spec: Invalid value: \"object\": needs a letter for each loaf"));
        assertThat(order(3).<Integer>get("spec", "loaves")).isEqualTo(3);
    }

    private static GenericKubernetesResource order(int loaves) {
        return kubernetes
                .client()
                .resource(new GenericKubernetesResourceBuilder()
                        .withApiVersion("shop.example.com/v1alpha1")
                        .withKind("Main")
                        .withNewMetadata()
                        .withName("order")
                        .endMetadata()
                        .addToAdditionalProperties("spec", Map.of("message", "rye", "loaves", loaves))
                        .build())
                .dryRun()
                .create();
    }

    @Test
    void thePodMeetsTheRestrictedStandard() {
        assertThat(kubernetes
                        .client()
                        .namespaces()
                        .withName(HOME)
                        .require()
                        .getMetadata()
                        .getLabels())
                .containsEntry("pod-security.kubernetes.io/enforce", "restricted");
        var wanted = new PodBuilder()
                .withNewMetadata()
                .withNamespace(HOME)
                .withName("trial")
                .endMetadata()
                .withSpec(pod)
                .build();

        var admitted = kubernetes.client().resource(wanted).dryRun().create();

        assertThat(admitted.getSpec().getContainers())
                .map(Container::getImage)
                .containsExactly("bakery:0.1.0-SNAPSHOT");
    }

    @Test
    void theAccountMayDoNoMoreThanItNeeds() throws InterruptedException {
        await("the role is in force", () -> may("update", "coordination.k8s.io", "leases", HOME, "bakery"));

        assertThat(may("update", "coordination.k8s.io", "leases", HOME, "other"))
                .isFalse();
        assertThat(may("create", "coordination.k8s.io", "leases", "default", ""))
                .isFalse();
        assertThat(may("get", "", "configmaps", HOME, "")).isFalse();
        assertThat(may("update", "", "configmaps", HOME, "")).isFalse();
        assertThat(may("get", "", "secrets", HOME, "")).isFalse();
        assertThat(may("create", "shop.example.com", "bakeries", "default", "")).isFalse();
        assertThat(may("delete", "shop.example.com", "bakeries", "default", "")).isFalse();
    }

    @Test
    void onItsOwnTokenOneReplicaReconcilesAndTheOtherTakesOverWhenItIsKilled() throws Exception {
        Container container = pod.getContainers().get(0);
        try (Replica leader = start(container.getArgs())) {
            write("one");
            awaitInSync("one");
            // A kind that was added later, and has no namespace.
            kubectl.run("apply", "-f", "examples/policy.yaml");
            kubectl.run("wait", "--for=condition=Ready", "--timeout=3m", "-f", "examples/policy.yaml");
            assertThat(kubernetes
                            .client()
                            .configMaps()
                            .inNamespace(HOME)
                            .withName("example-policy")
                            .get())
                    .isNotNull();
            await(
                    "an event",
                    () -> kubernetes.client().v1().events().list().getItems().stream()
                            .anyMatch(event -> event.getReason().equals("Created")));
            String firstHolder = holder();

            try (Replica standby = start(container.getArgs())) {
                await(
                        "the second replica is ready",
                        () -> standby.get(container
                                        .getReadinessProbe()
                                        .getHttpGet()
                                        .getPath())
                                .isPresent());
                assertThat(standby.get(container.getLivenessProbe().getHttpGet().getPath()))
                        .isPresent();
                for (String message : List.of("two", "three", "four")) {
                    write(message);
                    awaitInSync(message);
                }
                assertThat(leader.metric(RECONCILES)).isGreaterThanOrEqualTo(4);
                assertThat(leader.metric(LEADS)).isEqualTo(1);
                assertThat(standby.metric(RECONCILES)).isZero();
                assertThat(standby.metric(LEADS)).isZero();

                leader.kill();
                write("five");
                await("the Lease changes hands", () -> {
                    // Read first: if the Lease is the dead leader's afterwards, it was when this was counted.
                    double reconciles = standby.metric(RECONCILES);
                    boolean handedOver = !holder().equals(firstHolder);
                    assertThat(handedOver || reconciles == 0)
                            .as("no reconcile without the Lease")
                            .isTrue();
                    return handedOver;
                });
                awaitInSync("five");
                assertThat(standby.metric(RECONCILES)).isPositive();

                assertThat(standby.stop()).isZero();
                assertThat(leader.log() + standby.log())
                        .doesNotContain("ERROR", "forbidden", account.config().getOauthToken());
            }
        }
    }

    @Test
    void theCleanUpOfAnObjectDeletedWhileTheControllerWasDownRunsAfterTheRestart() throws Exception {
        try (Replica first = start(List.of())) {
            write("one");
            awaitInSync("one");
            first.kill();
        }
        object("").delete();
        assertThat(object("").require().getMetadata().getFinalizers()).containsExactly("shop.example.com/clean-up");
        assertThat(child()).isNotNull();

        try (Replica second = start(List.of())) {
            await("the object is gone", () -> object("").get() == null);

            assertThat(child()).isNull();
            assertThat(second.stop()).isZero();
        }
    }

    private static Replica start(List<String> flags) throws IOException {
        return Replica.start(bakery.path("target/bakery.jar"), kubeconfig, flags);
    }

    private static Resource<GenericKubernetesResource> object(String message) {
        return kubernetes
                .client()
                .resource(new GenericKubernetesResourceBuilder()
                        .withApiVersion("shop.example.com/v1alpha1")
                        .withKind("Bakery")
                        .withNewMetadata()
                        .withNamespace(kubernetes.namespace())
                        .withName("corner")
                        .endMetadata()
                        .addToAdditionalProperties("spec", Map.of("message", message))
                        .build());
    }

    private static void write(String message) {
        object(message).serverSideApply();
    }

    private static ConfigMap child() {
        return kubernetes.client().configMaps().withName("corner-bakery").get();
    }

    private static void awaitInSync(String message) throws InterruptedException {
        await("the Bakery is ready with " + message, () -> {
            GenericKubernetesResource found = object(message).require();
            Map<String, Object> ready = found.get("status", "conditions", 0);
            return ready != null
                    && ready.get("status").equals("True")
                    && ((Number) ready.get("observedGeneration")).longValue()
                            == found.getMetadata().getGeneration();
        });
        assertThat(child().getData()).isEqualTo(Map.of("message", message));
    }

    private static String holder() {
        return kubernetes
                .client()
                .leases()
                .inNamespace(HOME)
                .withName("bakery")
                .require()
                .getSpec()
                .getHolderIdentity();
    }

    private static boolean may(String verb, String group, String resource, String namespace, String name) {
        var review = new SelfSubjectAccessReviewBuilder()
                .withNewSpec()
                .withNewResourceAttributes()
                .withVerb(verb)
                .withGroup(group)
                .withResource(resource)
                .withNamespace(namespace)
                .withName(name)
                .endResourceAttributes()
                .endSpec()
                .build();
        return account.client()
                .authorization()
                .v1()
                .selfSubjectAccessReview()
                .create(review)
                .getStatus()
                .getAllowed();
    }

    private static void await(String what, BooleanSupplier condition) {
        Awaitility.await(what + "; see the replicas' logs in " + bakery.path("target"))
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(250))
                .atMost(Duration.ofMinutes(3))
                .until(condition::getAsBoolean);
    }
}
