package io.kindsmith.example.podwatcher;

import static io.kindsmith.example.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.example.Clientset;
import io.kindsmith.example.Fixtures;
import io.kindsmith.example.Informers;
import io.kindsmith.runtime.cache.InformerOptions;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.testkit.KubernetesExtension;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PodWatcherTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.create();

    @Test
    void logsAddsAndUpdatesWithTheAnnotationAndTheLabel() {
        String namespace = kubernetes.namespace();
        Clientset clientset = Clientset.create(kubernetes.client());
        var pods = clientset.coreV1().pods(namespace);
        List<String> lines = new CopyOnWriteArrayList<>();
        try (Informers informers =
                Informers.create(clientset, InformerOptions.defaults().namespaces(namespace))) {
            informers.core().v1().pods().addHandler(new PodWatcher(lines::add));
            informers.start();

            pods.create(Fixtures.pod("web"));
            eventually().until(() -> lines.size() == 1);
            var metadata = Map.of("annotations", Map.of("example.com/owner", "sales"), "labels", Map.of("app", "shop"));
            pods.patch("web", Patch.merge(Map.of("metadata", metadata)));
            eventually().until(() -> lines.size() == 2);
        }
        assertThat(lines)
                .containsExactly(
                        "Added " + namespace + "/web: owner=none app=none",
                        "Updated " + namespace + "/web: owner=sales app=shop");
    }
}
