package io.kindsmith.runtime.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.kindsmith.runtime.client.WriteOptions;
import io.kindsmith.testkit.KubernetesExtension;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ChildrenTest {
    private static final String CRDS = "controller/children-crds.yaml";

    @Nested
    class DriftOnTheEmbeddedServer extends ChildDriftContract {
        @RegisterExtension
        static final KubernetesExtension kubernetes =
                KubernetesExtension.embedded().crdsFromResource(CRDS);

        DriftOnTheEmbeddedServer() {
            super(kubernetes);
        }
    }

    @Nested
    class DriftOnARealServer extends ChildDriftContract {
        @RegisterExtension
        static final KubernetesExtension kubernetes = KubernetesExtension.real().crdsFromResource(CRDS);

        DriftOnARealServer() {
            super(kubernetes);
        }

        @Test
        @SuppressWarnings("try") // The webhook only has to be there.
        void aWebhooksChangesAreNoDrift(@TempDir Path directory) throws Exception {
            String patch = """
                    [{"op": "replace", "path": "/spec/template/spec/containers/0/image", "value": "mirror/web:1"},
                     {"op": "remove", "path": "/spec/template/spec/containers/0/env"},
                     {"op": "add", "path": "/spec/template/spec/initContainers", "value": [{"name": "mesh", "image": "mesh"}]}]
                    """;
            try (var webhook = new PatchingWebhook(kubernetes, directory, "deployments", patch)) {
                var keeper = keeper(DEPLOYMENTS);
                Rig.until(() -> !pod(keeper.client.create(
                                web(), WriteOptions.defaults().dryRun(true)))
                        .getInitContainers()
                        .isEmpty());
                Deployment made = keeper.apply(web());
                assertThat(pod(made).getContainers())
                        .extracting(Container::getImage, Container::getEnv)
                        .containsExactly(tuple("mirror/web:1", List.of()));
                assertInStep(DEPLOYMENTS, web());
            }
        }

        @Test
        void removesADefaultThatStandsInTheWayOfAChange() {
            var keeper = keeper(DEPLOYMENTS);
            Deployment rolling = web();
            rolling.getSpec().setStrategy(null);
            assertThat(keeper.apply(rolling).getSpec().getStrategy().getRollingUpdate())
                    .isNotNull();
            assertThat(keeper.apply(web()).getSpec().getStrategy())
                    .isEqualTo(web().getSpec().getStrategy());
        }

        /** The server stores no {@code medium}, so nobody can take that field from its manager. */
        @Test
        void restoresAnAlternativeThatHasOnlyZeros() {
            var keeper = keeper(DEPLOYMENTS);
            Deployment wanted = web();
            pod(wanted).getVolumes().get(0).getEmptyDir().setMedium("");
            Deployment made = keeper.apply(wanted);
            assertInStep(DEPLOYMENTS, wanted);
            keeper.edit("web", """
                    [{"op": "replace", "path": "/spec/template/spec/volumes/0", "value": {"name": "tmp", "hostPath": {"path": "/"}}}]
                    """);
            assertThat(keeper.apply(wanted).getSpec()).isEqualTo(made.getSpec());
        }

        @Test
        void undoesAChangeOfOneAlternativeForAnother() {
            var keeper = keeper(DEPLOYMENTS);
            Deployment made = keeper.apply(web());
            keeper.edit("web", """
                    [{"op": "replace", "path": "/spec/template/spec/volumes/0", "value": {"name": "tmp", "hostPath": {"path": "/"}}},
                     {"op": "replace", "path": "/spec/template/spec/containers/0/env/0",
                      "value": {"name": "A", "valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}},
                     {"op": "replace", "path": "/spec/strategy", "value": {"type": "RollingUpdate"}},
                     {"op": "add", "path": "/spec/progressDeadlineSeconds", "value": 77}]
                    """);
            made.getSpec().setProgressDeadlineSeconds(77);
            assertThat(keeper.apply(web()).getSpec()).isEqualTo(made.getSpec());
            assertInStep(DEPLOYMENTS, web());
        }
    }

    @Nested
    class SweepOnARealServer extends ChildSweepContract {
        @RegisterExtension
        static final KubernetesExtension kubernetes = KubernetesExtension.real();

        SweepOnARealServer() {
            super(kubernetes);
        }
    }

    @Nested
    class OwnershipOnTheEmbeddedServer extends ChildOwnershipContract {
        @RegisterExtension
        static final KubernetesExtension kubernetes = KubernetesExtension.embedded();

        OwnershipOnTheEmbeddedServer() {
            super(kubernetes);
        }
    }

    @Nested
    class OwnershipOnARealServer extends ChildOwnershipContract {
        @RegisterExtension
        static final KubernetesExtension kubernetes = KubernetesExtension.real();

        OwnershipOnARealServer() {
            super(kubernetes);
        }
    }
}
