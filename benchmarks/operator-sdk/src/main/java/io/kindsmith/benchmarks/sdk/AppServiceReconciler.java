package io.kindsmith.benchmarks.sdk;

import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.Workflow;
import io.javaoperatorsdk.operator.api.reconciler.dependent.Dependent;
import java.util.Objects;

/** Runs after the workflow has applied the Deployment. It deletes those of earlier names, and writes a changed status. */
@Workflow(dependents = @Dependent(type = DeploymentDependent.class))
public final class AppServiceReconciler implements Reconciler<AppService> {
    @Override
    public UpdateControl<AppService> reconcile(AppService app, Context<AppService> context) {
        int available = 0;
        for (Deployment deployment : context.getSecondaryResources(Deployment.class)) {
            if (deployment.getMetadata().getName().equals(app.getSpec().deploymentName())) {
                available = Objects.requireNonNullElse(deployment.getStatus().getAvailableReplicas(), 0);
            } else {
                context.getClient().resource(deployment).delete();
            }
        }

        AppService.Status status = new AppService.Status(available);
        if (status.equals(app.getStatus())) {
            return UpdateControl.noUpdate();
        }
        AppService patch = new AppService();
        patch.setMetadata(new ObjectMetaBuilder()
                .withName(app.getMetadata().getName())
                .withNamespace(app.getMetadata().getNamespace())
                .build());
        patch.setStatus(status);
        return UpdateControl.patchStatus(patch);
    }
}
