package io.kindsmith.example;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.api.model.apps.DeploymentStatus;
import io.kindsmith.example.apps.v1.DeploymentClient;
import io.kindsmith.example.apps.v1.DeploymentInformer;
import io.kindsmith.runtime.cache.Index;
import io.kindsmith.runtime.client.DeleteOptions;
import io.kindsmith.runtime.client.NotFoundException;
import io.kindsmith.runtime.controller.EventRecorder;
import io.kindsmith.runtime.controller.OwnerReferences;
import io.kindsmith.runtime.controller.Reconciler;
import io.kindsmith.runtime.controller.Result;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Keeps an AppService's Deployment in step with it, and reports how many replicas are available. */
final class AppServiceReconciler implements Reconciler<AppService> {
    private final Clientset clientset;
    private final DeploymentInformer deployments;
    private final EventRecorder events;

    AppServiceReconciler(Clientset clientset, DeploymentInformer deployments, EventRecorder events) {
        this.clientset = clientset;
        this.deployments = deployments;
        this.events = events;
        deployments.addIndex(Index.ownerUid());
    }

    @Override
    public Result reconcile(AppService app) {
        String namespace = app.getMetadata().getNamespace();
        String name = app.getSpec().deploymentName();
        DeploymentClient client = clientset.appsV1().deployments(namespace);
        Deployment wanted = OwnerReferences.setController(deploymentFor(app), app);

        Deployment actual = deployments.lister().namespace(namespace).get(name).orElse(null);
        if (actual == null) {
            actual = client.create(wanted);
            events.normal(app, "Created", "Created Deployment " + name);
        } else if (!OwnerReferences.isControlledBy(actual, app)) {
            events.warning(app, "NotOwned", "Deployment " + name + " exists and is not controlled by this AppService");
            return Result.requeueAfter(Duration.ofSeconds(10));
        } else if (!inStep(actual, wanted)) {
            Deployment changed = DeepCopy.of(actual); // The cached object is shared.
            changed.getSpec().setTemplate(wanted.getSpec().getTemplate());
            Optional.ofNullable(app.getSpec().replicas()).ifPresent(changed.getSpec()::setReplicas);
            actual = client.update(changed);
            events.normal(app, "Updated", "Updated Deployment " + name);
        }

        for (Deployment owned :
                deployments.byIndex(Index.ownerUid(), app.getMetadata().getUid())) {
            String formerName = owned.getMetadata().getName();
            if (!formerName.equals(name)
                    && OwnerReferences.isControlledBy(owned, app)
                    && deleteIfUnchanged(client, owned)) {
                events.normal(app, "Deleted", "Deleted Deployment " + formerName);
            }
        }

        AppService.Status status = new AppService.Status(Optional.ofNullable(actual.getStatus())
                .map(DeploymentStatus::getAvailableReplicas)
                .orElse(0));
        if (!status.equals(app.getStatus())) {
            app.setStatus(status); // This one is the reconciler's own copy.
            clientset.appcontrollerV1alpha1().appServices(namespace).updateStatus(app);
        }
        return Result.done();
    }

    /** The cache may be behind. If the Deployment has been orphaned or replaced since, this is a conflict, and is retried. */
    private static boolean deleteIfUnchanged(DeploymentClient client, Deployment cached) {
        String version = cached.getMetadata().getResourceVersion();
        try {
            client.delete(
                    cached.getMetadata().getName(), DeleteOptions.defaults().ifResourceVersion(version));
            return true;
        } catch (NotFoundException e) {
            return false; // Somebody else, such as the garbage collector, was quicker.
        }
    }

    /** The server fills in defaults, so only the fields that an AppService decides are compared. */
    private static boolean inStep(Deployment actual, Deployment wanted) {
        Integer replicas = wanted.getSpec().getReplicas();
        return (replicas == null || replicas.equals(actual.getSpec().getReplicas()))
                && images(actual).equals(images(wanted));
    }

    private static List<String> images(Deployment deployment) {
        return deployment.getSpec().getTemplate().getSpec().getContainers().stream()
                .map(Container::getImage)
                .toList();
    }

    private static Deployment deploymentFor(AppService app) {
        Map<String, String> labels = Map.of("appservice-uid", app.getMetadata().getUid());
        return new DeploymentBuilder()
                .withNewMetadata()
                .withNamespace(app.getMetadata().getNamespace())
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
