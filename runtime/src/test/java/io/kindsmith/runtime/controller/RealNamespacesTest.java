package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.Namespace;
import io.kindsmith.runtime.client.ListOptions;
import io.kindsmith.testkit.KubernetesExtension;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The test stands in for the namespace controller, which would wait five seconds before it began. */
class RealNamespacesTest extends NamespacesContract {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.real().crdsFromResource(Widget.CRD);

    @Override
    KubernetesExtension kubernetes() {
        return kubernetes;
    }

    @Override
    void emptyTerminating(String namespace) {
        admin.resource(Widget.TYPE, namespace).deleteCollection(ListOptions.defaults());
    }

    @Override
    void finishTerminating(String namespace) {
        Namespace finalized =
                kubernetes.client().namespaces().withName(namespace).get();
        finalized.getSpec().setFinalizers(List.of());
        kubernetes.client().raw("/api/v1/namespaces/" + namespace + "/finalize", "PUT", finalized);
    }
}
