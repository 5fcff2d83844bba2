package io.kindsmith.webhook;

import static io.kindsmith.webhook.Cheeses.ALPHA;
import static io.kindsmith.webhook.Cheeses.BETA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.api.model.rbac.PolicyRuleBuilder;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ApplyOptions;
import io.kindsmith.runtime.client.ConflictException;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.Result;
import io.kindsmith.runtime.controller.Retry;
import io.kindsmith.runtime.manager.Manager;
import io.kindsmith.testkit.Crds;
import io.kindsmith.testkit.KubernetesExtension;
import io.kindsmith.webhook.Cheeses.Alpha;
import io.kindsmith.webhook.Cheeses.AlphaSpec;
import io.kindsmith.webhook.Cheeses.AlphaStatus;
import io.kindsmith.webhook.Cheeses.Beta;
import io.kindsmith.webhook.Cheeses.BetaSpec;
import io.kindsmith.webhook.Cheeses.BetaStatus;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A kind's way from v1alpha1 to v1beta1, as docs/versions.md tells it. */
abstract class UpgradeContract {
    private static final ResourceType<CustomResourceDefinition> CRD = ResourceType.of(CustomResourceDefinition.class);
    private static final String CRD_NAME = "cheeses.shop.example.com";

    private final KubernetesExtension kubernetes;
    private ApiClient client;
    private Manager manager;
    private ResourceClient<Alpha> alphas;
    private ResourceClient<Beta> betas;

    UpgradeContract(KubernetesExtension kubernetes) {
        this.kubernetes = kubernetes;
    }

    @BeforeEach
    void installTheFirstRelease() {
        client = ApiClient.create(kubernetes.client());
        alphas = client.resource(ALPHA, kubernetes.namespace());
        betas = client.resource(BETA, kubernetes.namespace());
        manager = Manager.create("cheese-controller", kubernetes.client());
        install(crd("v1alpha1"));
    }

    /** The first version is the stored one. */
    private static CustomResourceDefinition crd(String... versions) {
        CustomResourceDefinition crd = Crds.fromClass(Beta.class);
        crd.getSpec().getVersions().removeIf(version -> !List.of(versions).contains(version.getName()));
        crd.getSpec()
                .getVersions()
                .forEach(version -> version.setStorage(version.getName().equals(versions[0])));
        return crd;
    }

    private void install(CustomResourceDefinition crd) {
        kubernetes.cluster().installCrds(List.of(crd));
    }

    private void upgradeTheOperator() {
        Webhooks.of(manager)
                .converting(Conversion.hub(BETA, crd("v1alpha1", "v1beta1"))
                        .spoke(ALPHA, Cheeses::toHub, Cheeses::fromHub));
    }

    @Test
    void sizeBecomesReplicasAndTheOldVersionIsRetired() throws Exception {
        alphas.create(alpha("brie", 5));
        alphas.apply(alpha("feta", 5), ApplyOptions.fieldManager("git"));
        Set<String> seen = ConcurrentHashMap.newKeySet();

        install(crd("v1alpha1", "v1beta1"));
        upgradeTheOperator();
        manager.add(Controller.of(manager.informerFactory().informer(BETA))
                .reconciler(cheese -> {
                    seen.add(cheese.getMetadata().getName() + " " + cheese.getSpec().replicas + " "
                            + cheese.getSpec().rind);
                    return Result.done();
                })
                .build());
        kubernetes.installWebhooks(Webhooks.of(manager)::serveOnLoopback);
        manager.start();
        eventually(() -> assertThat(seen).contains("brie 5 null", "feta 5 null"));

        // The new field and a new field of the status are stored in a version that has neither.
        betas.create(beta("gouda", 5, "wax"));
        betas.patch("brie", Patch.merge("{\"spec\": {\"rind\": \"bloomy\"}}"));
        Beta brie = betas.get("brie");
        brie.setStatus(new BetaStatus(1, "Ripe"));
        betas.updateStatus(brie);
        assertThat(alphas.list().items()).hasSize(3).allMatch(old -> old.getSpec().size == 5);
        editAsAnOldClient("soft", 2);
        assertThatThrownBy(() -> StorageMigration.run(client, BETA)).hasMessageContaining("not the storage version");

        install(crd("v1beta1", "v1alpha1"));
        editAsAnOldClient("softer", 3);
        alphas.create(alpha("edam", 5));
        eventually(() -> assertThat(seen).contains("brie 5 bloomy", "gouda 5 wax", "edam 5 null"));

        CustomResourceDefinition unserved = crd("v1beta1", "v1alpha1");
        unserved.getSpec().getVersions().get(0).setServed(false);
        install(unserved);
        long generation = betas.get("feta").getMetadata().getGeneration();
        ApiClient migrator = ApiClient.create(kubernetes
                .cluster()
                .userWith(
                        rule("apiextensions.k8s.io", "customresourcedefinitions", "get"),
                        rule("apiextensions.k8s.io", "customresourcedefinitions/status", "patch"),
                        rule("shop.example.com", "cheeses", "get", "list", "patch"))
                .client());
        assertThat(StorageMigration.run(migrator, BETA)).isEqualTo(4);
        assertThat(StorageMigration.run(migrator, BETA)).isZero();
        assertThat(storedVersions()).containsExactly("v1beta1");
        assertThat(betas.get("feta").getMetadata().getGeneration()).isEqualTo(generation);
        manager.close();
        assertThat(seen).allMatch(line -> line.contains(" 5 "));

        // The webhook has gone, and a restart empties the server's caches.
        install(crd("v1beta1"));
        kubernetes.cluster().restartApiServer();
        assertThat(betas.list().items())
                .extracting(it -> it.getMetadata().getName() + " " + it.getSpec().replicas + " " + it.getSpec().rind)
                .containsExactly("brie 5 bloomy", "edam 5 null", "feta 5 null", "gouda 5 wax");
        assertThat(betas.get("brie").getStatus()).isEqualTo(new BetaStatus(3, "Ripe"));
        assertThat(betas.list().items())
                .allMatch(it -> it.getMetadata().getAnnotations().isEmpty());
        assertThat(betas.apply(beta("feta", 5, "none"), ApplyOptions.fieldManager("other"))
                        .getSpec()
                        .rind)
                .isEqualTo("none");
        Beta taken = beta("brie", 5, null);
        taken.getSpec().image = "hard";
        assertThatThrownBy(() -> betas.apply(taken, ApplyOptions.fieldManager("other")))
                .as("the old client still owns the image")
                .isInstanceOf(ConflictException.class);
    }

    private void editAsAnOldClient(String image, int ready) {
        Retry.onConflict(() -> {
            Alpha old = alphas.get("brie");
            old.getSpec().image = image;
            old = alphas.update(old);
            old.setStatus(new AlphaStatus(ready));
            return alphas.updateStatus(old);
        });
        Beta brie = betas.get("brie");
        assertThat(brie.getSpec().image).isEqualTo(image);
        assertThat(brie.getSpec().rind).isEqualTo("bloomy");
        assertThat(brie.getStatus()).isEqualTo(new BetaStatus(ready, "Ripe"));
    }

    @Test
    void managersOfBothVersionsApplyWhicheverIsStored() {
        install(crd("v1alpha1", "v1beta1"));
        upgradeTheOperator();
        kubernetes.installWebhooks(Webhooks.of(manager)::serveOnLoopback);
        applyInBothVersions("brie");
        install(crd("v1beta1", "v1alpha1"));
        applyInBothVersions("feta");
    }

    private void applyInBothVersions(String name) {
        ApplyOptions old = ApplyOptions.fieldManager("old");
        ApplyOptions current = ApplyOptions.fieldManager("current");
        alphas.apply(alpha(name, 5), old);
        betas.apply(beta(name, null, "wax"), current);
        alphas.apply(alpha(name, 6), old);
        assertThat(betas.get(name).getSpec()).extracting("replicas", "rind").containsExactly(6, "wax");

        String version =
                betas.apply(beta(name, null, "ash"), current).getMetadata().getResourceVersion();
        assertThat(alphas.apply(alpha(name, 6), old).getMetadata().getResourceVersion())
                .as("an apply that changes nothing writes nothing")
                .isEqualTo(version);
        assertThatThrownBy(() -> betas.apply(beta(name, 7, "ash"), current))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining(".spec.size");

        betas.apply(beta(name, null, null), current);
        assertThat(betas.get(name).getSpec()).extracting("replicas", "rind").containsExactly(6, null);
        assertThat(alphas.get(name).getMetadata().getAnnotations()).isEmpty();
    }

    @Test
    void aMigrationThatIsRefusedOneObjectLeavesTheOldVersionListed() {
        alphas.create(alpha("brie", 5));
        alphas.create(alpha("feta", 500));
        install(crd("v1beta1", "v1alpha1"));
        upgradeTheOperator();
        Webhooks.of(manager).validating(BETA, (cheese, admission) -> {
            if (cheese.getSpec().replicas > 100) {
                admission.refuse("spec.replicas", "is too many");
            }
        });
        kubernetes.installWebhooks(Webhooks.of(manager)::serveOnLoopback);

        assertThatThrownBy(() -> alphas.create(alpha("edam", 101))).hasMessageContaining("is too many");
        assertThatThrownBy(() -> StorageMigration.run(client, BETA))
                .isInstanceOf(MigrationException.class)
                .hasMessageContainingAll("1 of 2", "/feta", "is too many");
        assertThat(storedVersions()).containsExactly("v1alpha1", "v1beta1");
    }

    @Test
    void aMigrationWithoutItsRightsNamesTheMissingOne() {
        ApiClient user = ApiClient.create(kubernetes
                .cluster()
                .userWith(rule("shop.example.com", "cheeses", "get", "list", "patch"))
                .client());

        assertThatThrownBy(() -> StorageMigration.run(user, ALPHA))
                .isInstanceOf(MigrationException.class)
                .hasMessageContainingAll("cannot migrate " + CRD_NAME, "customresourcedefinitions");
    }

    /** The manager goes last, since deleting the objects needs the conversion. */
    @AfterEach
    void uninstall() {
        client.resource(CRD).delete(CRD_NAME);
        eventually(() -> assertThat(client.resource(CRD).find(CRD_NAME)).isEmpty());
        manager.close();
    }

    private List<String> storedVersions() {
        return client.resource(CRD).get(CRD_NAME).getStatus().getStoredVersions();
    }

    private static PolicyRule rule(String group, String resource, String... verbs) {
        return new PolicyRuleBuilder()
                .withApiGroups(group)
                .withResources(resource)
                .withVerbs(verbs)
                .build();
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofMinutes(1)).untilAsserted(assertion);
    }

    private static Alpha alpha(String name, int size) {
        Alpha cheese = named(new Alpha(), name);
        cheese.setSpec(new AlphaSpec());
        cheese.getSpec().size = size;
        return cheese;
    }

    private static Beta beta(String name, Integer replicas, String rind) {
        Beta cheese = named(new Beta(), name);
        cheese.setSpec(new BetaSpec());
        cheese.getSpec().replicas = replicas;
        cheese.getSpec().rind = rind;
        return cheese;
    }

    private static <T extends HasMetadata> T named(T object, String name) {
        object.setMetadata(new ObjectMetaBuilder().withName(name).build());
        return object;
    }
}
