package io.kindsmith.runtime.internal.json;

import io.fabric8.kubernetes.internal.KubernetesDeserializer;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.AnnotationIntrospector;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotationIntrospectorPair;

/**
 * Has a resource class read as itself. Unless it says otherwise, it inherits fabric8's deserializer, which picks a class
 * by the object's kind and so returns some other one.
 */
@SuppressWarnings("serial") // These mappers are never serialized.
final class Jackson3OwnClasses extends AnnotationIntrospectorPair {
    Jackson3OwnClasses(AnnotationIntrospector users) {
        super(users, AnnotationIntrospector.nopInstance());
    }

    @Override
    public @Nullable Object findDeserializer(MapperConfig<?> config, Annotated annotated) {
        Object found = super.findDeserializer(config, annotated);
        boolean concrete = annotated instanceof AnnotatedClass type && !Modifier.isAbstract(type.getModifiers());
        return concrete && KubernetesDeserializer.class.equals(found) ? null : found;
    }
}
