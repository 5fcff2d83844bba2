package io.kindsmith.runtime.internal.json;

import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotationIntrospectorPair;
import io.fabric8.kubernetes.internal.KubernetesDeserializer;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Has a resource class read as itself. Unless it says otherwise, it inherits fabric8's deserializer, which picks a class
 * by the object's kind and so returns some other one.
 */
@SuppressWarnings("serial") // These mappers are never serialized.
final class Jackson2OwnClasses extends AnnotationIntrospectorPair {
    Jackson2OwnClasses(AnnotationIntrospector users) {
        super(users, AnnotationIntrospector.nopInstance());
    }

    @Override
    public @Nullable Object findDeserializer(Annotated annotated) {
        Object found = super.findDeserializer(annotated);
        boolean concrete = annotated instanceof AnnotatedClass type && !Modifier.isAbstract(type.getModifiers());
        return concrete && KubernetesDeserializer.class.equals(found) ? null : found;
    }
}
