package io.kindsmith.benchmarks.sdk;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** The example's kind. */
@Group("appcontroller.k8s.io")
@Version("v1alpha1")
public final class AppService extends CustomResource<AppService.Spec, AppService.Status> implements Namespaced {
    private static final long serialVersionUID = 1L;

    public record Spec(String deploymentName, Integer replicas, String image) {}

    public record Status(int availableReplicas) {}
}
