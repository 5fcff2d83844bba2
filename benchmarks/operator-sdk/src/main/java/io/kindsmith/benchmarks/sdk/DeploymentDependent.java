package io.kindsmith.benchmarks.sdk;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.dependent.kubernetes.CRUDKubernetesDependentResource;
import java.util.Map;
import java.util.Objects;

/** The Deployment of an AppService, with the fields and the Events of the example's. */
public final class DeploymentDependent extends CRUDKubernetesDependentResource<Deployment, AppService> {
    @Override
    protected Deployment desired(AppService app, Context<AppService> context) {
        Map<String, String> labels = Map.of("appservice-uid", app.getMetadata().getUid());
        return new DeploymentBuilder()
                .withNewMetadata()
                .withName(app.getSpec().deploymentName())
                .withNamespace(app.getMetadata().getNamespace())
                .endMetadata()
                .withNewSpec()
                .withReplicas(app.getSpec().replicas())
                .withNewSelector()
                .withMatchLabels(labels)
                .endSelector()
                .withNewTemplate()
                .withNewMetadata()
                .withLabels(labels)
                .endMetadata()
                .withNewSpec()
                .addNewContainer()
                .withName("app")
                .withImage(Objects.requireNonNullElse(app.getSpec().image(), "nginx:stable"))
                .endContainer()
                .endSpec()
                .endTemplate()
                .endSpec()
                .build();
    }

    @Override
    public Deployment create(Deployment desired, AppService app, Context<AppService> context) {
        Deployment created = super.create(desired, app, context);
        Events.record(context.getClient(), app, "Created");
        return created;
    }

    @Override
    public Deployment update(Deployment actual, Deployment desired, AppService app, Context<AppService> context) {
        Deployment updated = super.update(actual, desired, app, context);
        Events.record(context.getClient(), app, "Updated");
        return updated;
    }
}
