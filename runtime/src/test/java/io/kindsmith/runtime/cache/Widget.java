package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.client.ResourceType;

/** A kind as a user would write it: its spec has no {@code equals}. */
@Group("cache.example.com")
@Version("v1")
@SuppressWarnings("serial")
public class Widget extends CustomResource<Widget.Spec, Void> implements Namespaced {
    static final ResourceType<Widget> TYPE = ResourceType.of(Widget.class);

    public static class Spec {
        public int size;
        public String note;
    }

    static Widget of(String namespace, String name, int size) {
        Widget widget = new Widget();
        widget.setMetadata(
                new ObjectMetaBuilder().withNamespace(namespace).withName(name).build());
        widget.setSpec(new Spec());
        widget.getSpec().size = size;
        return widget;
    }
}
