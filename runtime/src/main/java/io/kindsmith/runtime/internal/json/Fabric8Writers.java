package io.kindsmith.runtime.internal.json;

import io.fabric8.kubernetes.model.jackson.BeanPropertyWriterDelegate;
import java.lang.reflect.Field;

/** Sees through the wrapper that fabric8 puts around Jackson's writer of a property. Its superclass is either Jackson's. */
final class Fabric8Writers {
    private Fabric8Writers() {}

    static boolean isWrapper(Object writer) {
        return writer instanceof BeanPropertyWriterDelegate;
    }

    static Object unwrap(Object wrapper) {
        try {
            Field inner = BeanPropertyWriterDelegate.class.getDeclaredField("delegate");
            inner.setAccessible(true);
            return inner.get(wrapper);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This version of fabric8 needs a newer kindsmith-runtime", e);
        }
    }
}
