package io.kindsmith.benchmarks.sdk;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** The SDK has no recorder. This sends Events from one thread, as Kindsmith's does, so that no reconcile waits. */
final class Events {
    private static final Executor SENDER = Executors.newSingleThreadExecutor();

    private Events() {}

    static void record(KubernetesClient client, AppService app, String reason) {
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        Event event = new EventBuilder()
                .withNewMetadata()
                .withName(app.getMetadata().getName() + "." + Long.toHexString(System.nanoTime()))
                .withNamespace(app.getMetadata().getNamespace())
                .endMetadata()
                .withNewInvolvedObject()
                .withApiVersion(app.getApiVersion())
                .withKind(app.getKind())
                .withNamespace(app.getMetadata().getNamespace())
                .withName(app.getMetadata().getName())
                .withUid(app.getMetadata().getUid())
                .withResourceVersion(app.getMetadata().getResourceVersion())
                .endInvolvedObject()
                .withNewSource("appservice-controller", null)
                .withReportingComponent("appservice-controller")
                .withType("Normal")
                .withReason(reason)
                .withMessage(reason + " Deployment " + app.getSpec().deploymentName())
                .withCount(1)
                .withFirstTimestamp(now)
                .withLastTimestamp(now)
                .build();
        SENDER.execute(() -> client.resource(event).create());
    }
}
