package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceBuilder;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The scaffolded clean-up beside a real garbage collector, under each value of {@code kubectl delete --cascade}. */
abstract class ScaffoldCascade {
    private static final int OBJECTS = 10;
    private static final ConditionFactory WAIT = Awaitility.await().atMost(Duration.ofMinutes(3));

    @RegisterExtension
    static KubernetesExtension kubernetes =
            KubernetesExtension.real().crds(bakery().path("deploy/crds")).controllerManager("garbagecollector");

    private static Project bakery() {
        try {
            Scaffolded.fromTypes().build().succeeded();
            return Scaffolded.fromTypes().project();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void orphansAreKeptOtherChildrenGoAndNoErrorIsLogged() throws Exception {
        var bakeries = kubernetes
                .client()
                .genericKubernetesResources("shop.example.com/v1alpha1", "Bakery")
                .inNamespace(kubernetes.namespace());
        List<String> flags = List.of("--namespace=" + kubernetes.namespace());
        try (Replica replica = Replica.start(bakery().path("target/bakery.jar"), kubernetes.kubeconfig(), flags)) {
            for (DeletionPropagation cascade : DeletionPropagation.values()) {
                String prefix = cascade.name().toLowerCase(Locale.ROOT) + "-";
                for (int i = 0; i < OBJECTS; i++) {
                    bakeries.resource(new GenericKubernetesResourceBuilder()
                                    .withApiVersion("shop.example.com/v1alpha1")
                                    .withKind("Bakery")
                                    .withNewMetadata()
                                    .withName(prefix + i)
                                    .endMetadata()
                                    .addToAdditionalProperties("spec", Map.of("message", "hello"))
                                    .build())
                            .create();
                }
                WAIT.until(() -> children(prefix).size() == OBJECTS);

                for (int i = 0; i < OBJECTS; i++) {
                    bakeries.withName(prefix + i).withPropagationPolicy(cascade).delete();
                }

                WAIT.until(() -> bakeries.list().getItems().isEmpty());
                if (cascade == DeletionPropagation.ORPHAN) {
                    assertThat(children(prefix))
                            .hasSize(OBJECTS)
                            .allMatch(child ->
                                    child.getMetadata().getOwnerReferences().isEmpty());
                } else {
                    WAIT.until(() -> children(prefix).isEmpty());
                }
            }
            assertThat(replica.stop()).isZero();
            assertThat(replica.log()).doesNotContain("ERROR");
        }
    }

    private static List<ConfigMap> children(String prefix) {
        return kubernetes.client().configMaps().list().getItems().stream()
                .filter(child -> child.getMetadata().getName().startsWith(prefix))
                .toList();
    }
}
