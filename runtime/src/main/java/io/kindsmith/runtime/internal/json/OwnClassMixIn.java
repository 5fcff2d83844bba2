package io.kindsmith.runtime.internal.json;

import io.fabric8.kubernetes.api.model.KubernetesResource;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.introspect.MixInResolver;

/**
 * Has a hand-written resource class read as itself. Unless it says otherwise, it inherits fabric8's deserializer, which
 * picks a class by the object's kind and so returns some other one.
 */
final class OwnClassMixIn implements MixInResolver {
    @JsonDeserialize
    private interface ReadAsDeclared {}

    @Override
    public @Nullable Class<?> findMixInClassFor(Class<?> type) {
        if (!KubernetesResource.class.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers())) {
            return null;
        }
        for (Class<?> ancestor = type; ancestor != null; ancestor = ancestor.getSuperclass()) {
            if (ancestor.isAnnotationPresent(JsonDeserialize.class)) {
                return null;
            }
        }
        return ReadAsDeclared.class;
    }

    @Override
    public boolean hasMixIns() {
        return true;
    }

    @Override
    public MixInResolver snapshot() {
        return this;
    }
}
