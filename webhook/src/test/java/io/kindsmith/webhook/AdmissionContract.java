package io.kindsmith.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ApiException;
import io.kindsmith.runtime.client.ForbiddenException;
import io.kindsmith.runtime.client.InvalidException;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.client.WriteOptions;
import io.kindsmith.runtime.manager.Manager;
import io.kindsmith.testkit.KubernetesExtension;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** An API server takes the answers of a defaulter and a validator for a built-in kind. */
abstract class AdmissionContract {
    private static final ResourceType<ConfigMap> TYPE = ResourceType.of(ConfigMap.class);

    private final KubernetesExtension kubernetes;
    private final List<String> requests = new CopyOnWriteArrayList<>();

    AdmissionContract(KubernetesExtension kubernetes) {
        this.kubernetes = kubernetes;
    }

    @Test
    void createsUpdatesAndDeletesAreAdmitted() {
        AdmissionOptions checked = AdmissionOptions.defaults().objectSelector(Selector.of("checked", "yes"));
        ResourceClient<ConfigMap> maps = ApiClient.create(kubernetes.client()).resource(TYPE, kubernetes.namespace());
        try (Manager manager = Manager.create("checker", kubernetes.client())) {
            Webhooks.of(manager)
                    .defaulting(
                            TYPE,
                            (map, admission) -> map.getMetadata()
                                    .getAnnotations()
                                    .put("example.com/by", admission.user().getUsername()),
                            checked)
                    .validating(
                            TYPE,
                            this::validate,
                            checked.operations(Operation.CREATE, Operation.UPDATE, Operation.DELETE));
            kubernetes.installWebhooks(Webhooks.of(manager)::serveOnLoopback);
            manager.start();

            maps.create(map("1"), WriteOptions.defaults().dryRun(true));
            assertThat(maps.create(map("1")).getMetadata().getAnnotations())
                    .isEqualTo(Map.of("example.com/by", "admin"));
            assertThatThrownBy(() -> maps.patch("a", Patch.merge("{\"data\": {\"size\": \"2\"}}")))
                    .isInstanceOfSatisfying(
                            InvalidException.class,
                            e -> assertThat(e.getStatus().getDetails().getCauses())
                                    .extracting("field", "message")
                                    .containsExactly(tuple("data.size", "was 1")))
                    .hasMessageContainingAll("validate.configmaps.v1", "ConfigMap \"a\" is invalid: data.size: was 1");
            assertThatThrownBy(() -> maps.delete("a"))
                    .isInstanceOf(ForbiddenException.class)
                    .hasMessageContaining("1 is in use");
            assertThatThrownBy(() -> maps.update(map("crash")))
                    .isInstanceOf(ApiException.class)
                    .hasMessageContaining("the webhook failed: no such size");

            assertThat(requests)
                    .containsExactly(
                            "CREATE a true", "CREATE a false", "UPDATE a false", "DELETE a false", "UPDATE a false");
            assertThat(maps.get("a").getData()).isEqualTo(Map.of("size", "1"));
        }
    }

    private void validate(ConfigMap map, Admission<ConfigMap> admission) {
        requests.add(admission.operation() + " " + admission.name() + " " + admission.dryRun());
        String size = map.getData().get("size");
        if (size.equals("crash")) {
            throw new IllegalStateException("no such size");
        } else if (admission.operation() == Operation.DELETE) {
            admission.refuse(size + " is in use");
        } else {
            admission
                    .oldObject()
                    .ifPresent(old ->
                            admission.refuse("data.size", "was " + old.getData().get("size")));
        }
    }

    private static ConfigMap map(String size) {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withName("a")
                .addToLabels("checked", "yes")
                .endMetadata()
                .addToData("size", size)
                .build();
    }
}
