package io.kindsmith.runtime.internal;

import io.fabric8.kubernetes.api.model.KubernetesResource;

/** Tells fabric8's own classes, whose layout the runtime relies on, from users'. */
public final class Fabric8Classes {
    private Fabric8Classes() {}

    /** Covers fabric8's models of OpenShift and of extensions too, but not its clients and builders. */
    public static boolean isModel(Class<?> type) {
        String name = type.getName();
        return name.startsWith("io.fabric8.")
                && (KubernetesResource.class.isAssignableFrom(type)
                        || (name.contains(".api.model.") && !name.endsWith("Builder")));
    }
}
