package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.client.ResourceType;
import java.util.Map;

/** The kind of {@code widget-crd.yaml}. */
@Group("controller.example.com")
@Version("v1")
public final class Widget extends CustomResource<Map<String, String>, Map<String, String>> implements Namespaced {
    private static final long serialVersionUID = 1L;

    static final String CRD = "controller/widget-crd.yaml";
    static final ResourceType<Widget> TYPE = ResourceType.builder(Widget.class)
            .copier(new KubernetesSerialization()::clone)
            .build();

    static Widget named(String name) {
        Widget widget = new Widget();
        widget.setMetadata(new ObjectMetaBuilder().withName(name).build());
        widget.setSpec(Map.of("size", "1"));
        return widget;
    }

    String name() {
        return getMetadata().getName();
    }
}
