package io.kindsmith.example;

import static io.kindsmith.example.Fixtures.appService;
import static io.kindsmith.example.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.kindsmith.example.AppService.Spec;
import io.kindsmith.example.appcontroller.v1alpha1.AppServiceClient;
import io.kindsmith.example.apps.v1.DeploymentClient;
import io.kindsmith.runtime.client.InvalidException;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.controller.OwnerReferences;
import io.kindsmith.runtime.manager.Manager;
import io.kindsmith.runtime.manager.ManagerOptions;
import io.kindsmith.testkit.KubernetesExtension;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The same tests on both of the test kit's servers. */
class AppServiceControllerTest {
    @Nested
    class OnTheEmbeddedServer extends Behaviour {
        @RegisterExtension
        static final KubernetesExtension kubernetes =
                KubernetesExtension.embedded().crds(AppService.class);

        OnTheEmbeddedServer() {
            super(kubernetes);
        }
    }

    @Nested
    class OnARealServer extends Behaviour {
        @RegisterExtension
        static final KubernetesExtension kubernetes = KubernetesExtension.real().crds(AppService.class);

        OnARealServer() {
            super(kubernetes);
        }
    }

    abstract static class Behaviour {
        private final KubernetesExtension cluster;
        private Manager manager;
        private AppServiceClient apps;
        private DeploymentClient deployments;

        Behaviour(KubernetesExtension cluster) {
            this.cluster = cluster;
        }

        @BeforeEach
        void startController() {
            Clientset clientset = Clientset.create(cluster.client());
            apps = clientset.appcontrollerV1alpha1().appServices(cluster.namespace());
            deployments = clientset.appsV1().deployments(cluster.namespace());
            manager = Manager.create(
                    "test", cluster.client(), ManagerOptions.defaults().namespaces(cluster.namespace()));
            Main.setUp(manager);
            manager.start();
        }

        @AfterEach
        void stopController() {
            manager.close();
        }

        @Test
        void createsAnOwnedDeployment() {
            AppService app = apps.create(appService("shop", new Spec("web", 3, "httpd:2")));
            awaitDeployment("web", 3, "httpd:2");
            assertThat(OwnerReferences.isControlledBy(deployments.get("web"), app))
                    .isTrue();
            eventually().untilAsserted(() -> assertThat(events()).contains("shop Normal Created"));
        }

        @Test
        void followsTheSpec() {
            createWeb(1);
            apps.patch("shop", spec(Map.of("replicas", 2, "image", "httpd:2")));
            awaitDeployment("web", 2, "httpd:2");
        }

        @Test
        void undoesOutsideChanges() {
            createWeb(1);
            deployments.patch("web", spec(Map.of("replicas", 9)));
            awaitDeployment("web", 1, "nginx:stable");
            String image = "/spec/template/spec/containers/0/image";
            deployments.patch("web", Patch.json(List.of(Map.of("op", "replace", "path", image, "value", "other"))));
            awaitDeployment("web", 1, "nginx:stable");
            deployments.delete("web");
            awaitDeployment("web", 1, "nginx:stable");
        }

        @Test
        void undoesAChangeToAnyFieldThatItSetAndLeavesTheRest() {
            createWeb(1);
            deployments.patch("web", Patch.json("""
                    [{"op": "remove", "path": "/metadata/ownerReferences/0/blockOwnerDeletion"},
                     {"op": "add", "path": "/spec/template/spec/containers/-", "value": {"name": "mesh", "image": "mesh"}}]
                    """));
            eventually().untilAsserted(() -> assertThat(events()).contains("shop Normal Updated"));
            Deployment web = deployments.get("web");
            assertThat(web.getMetadata().getOwnerReferences().get(0).getBlockOwnerDeletion())
                    .isTrue();
            assertThat(web.getSpec().getTemplate().getSpec().getContainers()).hasSize(2);
        }

        @Test
        void keepsTheReplicasWhenTheSpecStopsNamingThem() {
            createWeb(3);
            apps.patch("shop", Patch.merge("{\"spec\": {\"replicas\": null, \"image\": \"httpd:2\"}}"));
            awaitDeployment("web", 3, "httpd:2");
        }

        @Test
        void leavesReplicasToOthersWhenTheSpecHasNone() {
            createWeb(null);
            deployments.patch("web", spec(Map.of("replicas", 9)));
            apps.patch("shop", spec(Map.of("image", "httpd:2")));
            awaitDeployment("web", 9, "httpd:2");
        }

        @Test
        void replacesTheDeploymentWhenItsNameChanges() {
            createWeb(1);
            apps.patch("shop", spec(Map.of("deploymentName", "site")));
            awaitDeployment("site", 1, "nginx:stable");
            eventually().untilAsserted(() -> assertThat(deployments.find("web")).isEmpty());
            eventually().untilAsserted(() -> assertThat(events()).contains("shop Normal Deleted"));
        }

        @Test
        void refusesToTakeOverSomebodyElsesDeployment() {
            createWeb(1);
            Deployment before = deployments.get("web");
            apps.create(appService("rival", new Spec("web", 5, "httpd:2")));
            eventually().untilAsserted(() -> assertThat(events()).contains("rival Warning NotOwned"));
            assertThat(deployments.get("web")).isEqualTo(before);
        }

        @Test
        void reportsAvailableReplicas() {
            createWeb(2);
            eventually().until(() -> apps.get("shop").getStatus().availableReplicas() == 0);
            Map<String, Integer> status = Map.of("replicas", 2, "readyReplicas", 2, "availableReplicas", 2);
            deployments.patchStatus("web", Patch.merge(Map.of("status", status)));
            eventually().until(() -> apps.get("shop").getStatus().availableReplicas() == 2);
        }

        @Test
        void theCrdRefusesWhatTheControllerCouldNotServe() {
            for (Spec spec :
                    new Spec[] {null, new Spec(null, 1, null), new Spec("A/B", 1, null), new Spec("a", -1, null)}) {
                assertThatThrownBy(() -> apps.create(appService("bad", spec))).isInstanceOf(InvalidException.class);
            }
        }

        private void createWeb(Integer replicas) {
            apps.create(appService("shop", new Spec("web", replicas, null)));
            awaitDeployment("web", replicas == null ? 1 : replicas, "nginx:stable");
        }

        private void awaitDeployment(String name, int replicas, String image) {
            eventually().untilAsserted(() -> {
                var spec = deployments.get(name).getSpec();
                assertThat(spec.getReplicas()).isEqualTo(replicas);
                assertThat(spec.getTemplate().getSpec().getContainers().get(0).getImage())
                        .isEqualTo(image);
            });
        }

        private List<String> events() {
            return cluster.client().v1().events().list().getItems().stream()
                    .map(event -> event.getInvolvedObject().getName() + " " + event.getType() + " " + event.getReason())
                    .toList();
        }

        private static Patch spec(Map<String, ?> fields) {
            return Patch.merge(Map.of("spec", fields));
        }
    }
}
