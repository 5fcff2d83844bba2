package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.client.ResourceType;
import java.util.Map;

/** A kind that stops fitting when its volume is set to an empty string, which the server accepts. */
@Group("controller.example.com")
@Version("v1")
public final class Tank extends CustomResource<Map<String, Quantity>, Void> implements Namespaced {
    private static final long serialVersionUID = 1L;

    static final ResourceType<Tank> TYPE = ResourceType.of(Tank.class);

    static Tank of(String namespace, String name) {
        Tank tank = new Tank();
        tank.setMetadata(
                new ObjectMetaBuilder().withNamespace(namespace).withName(name).build());
        tank.setSpec(Map.of("volume", new Quantity("1Gi")));
        return tank;
    }
}
