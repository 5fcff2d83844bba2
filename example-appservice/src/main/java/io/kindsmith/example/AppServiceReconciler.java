package io.kindsmith.example;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.controller.Children;
import io.kindsmith.runtime.controller.NotOwnedException;
import io.kindsmith.runtime.controller.Reconciler;
import io.kindsmith.runtime.controller.Result;
import io.kindsmith.runtime.controller.Statuses;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Keeps an AppService's Deployment in step with it, and reports how many replicas are available. */
record AppServiceReconciler(Informer<AppService> apps, Children<Deployment> deployments)
        implements Reconciler<AppService> {

    @Override
    public Result reconcile(AppService app) {
        Deployment deployment;
        try {
            deployment = deployments.apply(app, deploymentFor(app));
        } catch (NotOwnedException e) {
            return Result.requeueAfter(Duration.ofSeconds(10)); // No event says when the name is free.
        }
        deployments.prune(app, List.of(deployment)); // The spec may have named another before.

        Integer available = deployment.getStatus().getAvailableReplicas();
        app.setStatus(new AppService.Status(Objects.requireNonNullElse(available, 0)));
        Statuses.update(apps, app);
        return Result.done();
    }

    private static Deployment deploymentFor(AppService app) {
        Map<String, String> labels = Map.of("appservice-uid", app.getMetadata().getUid());
        return new DeploymentBuilder()
                .withNewMetadata()
                .withName(app.getSpec().deploymentName())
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
}
