package io.kindsmith.runtime.controller;

import static io.kindsmith.runtime.controller.Rig.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.testkit.Fault;
import io.kindsmith.testkit.KubernetesExtension;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EmbeddedOwnWritesTest extends OwnWritesContract {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded().crdsFromResource(Widget.CRD);

    @Override
    KubernetesExtension kubernetes() {
        return kubernetes;
    }

    @Test
    void changeThatArrivesDuringAStatusWriteIsNotLost() {
        kubernetes.embeddedServer().inject(Fault.hang().resource("widgets/status"));
        rig.create("a");
        rig.start(rig.controller(widget -> {
            widget.setStatus(Map.of("size", widget.getSpec().get("size")));
            rig.widgetClient.updateStatus(widget);
            return Result.done();
        }));
        rig.awaitCalls(1);
        rig.resize("a", "2");
        rig.create("marker");
        until(() -> rig.metrics.value("workqueue_depth{name=widget}") == 1);
        kubernetes.embeddedServer().clearFaults();
        until(() -> rig.widgetClient.get("a").getStatus() != null);
        assertThat(rig.widgetClient.get("a").getStatus()).containsEntry("size", "2");
    }
}
