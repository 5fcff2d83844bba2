package io.kindsmith.example;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.crd.generator.annotation.Annotations;
import io.fabric8.crd.generator.annotation.PrinterColumn;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.GenClient;
import org.jspecify.annotations.Nullable;

/** An application that runs as a Deployment. Its client, lister, informer and CRD are generated from this class. */
@GenClient
@Group("appcontroller.k8s.io")
@Version("v1alpha1")
@Annotations("api-approved.kubernetes.io=unapproved, example only")
public final class AppService extends CustomResource<AppService.Spec, AppService.Status> implements Namespaced {
    private static final long serialVersionUID = 1L;

    /** What is wanted. */
    public record Spec(
            @JsonPropertyDescription("The name of the Deployment to keep.")
            @Required
            @Size(max = 253)
            @Pattern("^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$")
            String deploymentName,

            @JsonPropertyDescription("The number of Pods. If absent, it is left to others, such as an autoscaler.")
            @Min(0)
            @PrinterColumn(name = "Replicas")
            @Nullable
            Integer replicas,

            @JsonPropertyDescription("The image to run. The default is nginx:stable.") @Size(min = 1) @Nullable
            String image) {}

    /** What the controller has seen. */
    public record Status(@PrinterColumn(name = "Available") int availableReplicas) {}

    @Required
    @Override
    public Spec getSpec() {
        return super.getSpec();
    }
}
