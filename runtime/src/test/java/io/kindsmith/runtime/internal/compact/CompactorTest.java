package io.kindsmith.runtime.internal.compact;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kindsmith.runtime.copy.Copies;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompactorTest {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final String POD = """
            {"apiVersion":"v1","kind":"Pod","metadata":{"name":"a"},"spec":{"newField":{"a":[]},"containers":[
             {"name":"main","resources":{"limits":{"cpu":"250m"}},"livenessProbe":{"tcpSocket":{"port":80}}}]}}""";

    private static Pod compacted() {
        Pod pod = JSON.unmarshal(POD, Pod.class);
        Compactor.compact(pod);
        return pod;
    }

    private static Container container(Pod pod) {
        return pod.getSpec().getContainers().get(0);
    }

    private static Quantity cpu(Pod pod) {
        return container(pod).getResources().getLimits().get("cpu");
    }

    @Test
    void anObjectStaysEqualAndKeepsUnknownFields() {
        Pod original = JSON.unmarshal(POD, Pod.class);
        assertThat(compacted()).isEqualTo(original).hasSameHashCodeAs(original);
        assertThat(JSON.asJson(compacted())).isEqualTo(JSON.asJson(original)).contains("newField");
    }

    @Test
    void itReachesIntoListsAndMaps() {
        assertThat(cpu(compacted()).getAdditionalProperties())
                .isSameAs(container(compacted()).getAdditionalProperties());
        assertThat(cpu(compacted()).getAmount()).isSameAs(cpu(compacted()).getAmount());
    }

    @Test
    void everyWayOfCopyingGivesAModifiableObject() {
        Pod cached = compacted();
        for (Pod copy : List.of(Copies.of(cached), new PodBuilder(cached).build(), JSON.clone(cached))) {
            copy.setAdditionalProperty("a", 1);
            container(copy).setAdditionalProperty("b", 2);
            container(copy).getArgs().add("--verbose");
            assertThat(JSON.asJson(copy)).contains("\"a\":1", "\"b\":2", "--verbose");
        }
        cpu(Copies.of(cached)).setAdditionalProperty("c", 3);
        assertThat(JSON.asJson(cached)).isEqualTo(JSON.asJson(JSON.unmarshal(POD, Pod.class)));
    }
}
