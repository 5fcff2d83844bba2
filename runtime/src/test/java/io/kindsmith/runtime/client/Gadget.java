package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** The kind of {@code gadget-crd.yaml}. */
@Group("client.example.com")
@Version("v1")
public final class Gadget extends CustomResource<Gadget.Spec, Gadget.Status> implements Namespaced {
    private static final long serialVersionUID = 1L;

    static final ResourceType<Gadget> TYPE = ResourceType.of(Gadget.class);

    /** The CRD lets {@code weight} be anything, so that an object can be made not to fit. */
    public record Spec(Integer replicas, Integer weight) {}

    public record Status(Integer replicas) {}

    static Gadget of(String name, int replicas, String... label) {
        Gadget gadget = new Gadget();
        gadget.setMetadata(new ObjectMetaBuilder().withName(name).build());
        if (label.length > 0) {
            gadget.getMetadata().getLabels().put(label[0], label[1]);
        }
        gadget.setSpec(new Spec(replicas, null));
        return gadget;
    }
}
