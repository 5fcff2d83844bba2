package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.internal.NamespaceHandler;
import io.kindsmith.runtime.cache.internal.SkipHandler;
import io.kindsmith.runtime.cache.internal.SkippedObject;
import io.kindsmith.runtime.client.ObjectKey;
import org.jspecify.annotations.Nullable;

/** A call waiting to be made. One instance is shared by the buffers of all handlers. */
sealed interface Notification<T extends HasMetadata> {

    ObjectKey key();

    void deliverTo(EventHandler<? super T> handler);

    default boolean initialList() {
        return false;
    }

    /** Returns whether the handler takes such calls. */
    default boolean isFor(EventHandler<?> handler) {
        return true;
    }

    sealed interface Change<T extends HasMetadata> extends Notification<T> {
        T object();

        @Override
        default ObjectKey key() {
            return ObjectKey.of(object());
        }
    }

    record Skip<T extends HasMetadata>(
            ObjectKey key,
            @Nullable SkippedObject before,
            @Nullable SkippedObject after) implements Notification<T> {
        @Override
        public boolean isFor(EventHandler<?> handler) {
            return handler instanceof SkipHandler;
        }

        @Override
        public void deliverTo(EventHandler<? super T> handler) {
            ((SkipHandler) handler).onSkipChanged(key, before, after);
        }
    }

    record Add<T extends HasMetadata>(T object, boolean initialList) implements Change<T> {
        @Override
        public void deliverTo(EventHandler<? super T> handler) {
            handler.onAdd(object, initialList);
        }
    }

    record Update<T extends HasMetadata>(T oldObject, T object) implements Change<T> {
        @Override
        public void deliverTo(EventHandler<? super T> handler) {
            handler.onUpdate(oldObject, object);
        }
    }

    record Delete<T extends HasMetadata>(T object, boolean tombstone) implements Change<T> {
        @Override
        public void deliverTo(EventHandler<? super T> handler) {
            handler.onDelete(object, tombstone);
        }
    }

    record Leave<T extends HasMetadata>(T object) implements Change<T> {
        @Override
        public void deliverTo(EventHandler<? super T> handler) {
            handler.onNamespaceRemoved(object);
        }
    }

    sealed interface OfNamespace<T extends HasMetadata> extends Notification<T> {
        String namespace();

        @Override
        default ObjectKey key() {
            return new ObjectKey("", namespace());
        }

        @Override
        default boolean isFor(EventHandler<?> handler) {
            return handler instanceof NamespaceHandler;
        }
    }

    record NamespaceSynced<T extends HasMetadata>(String namespace) implements OfNamespace<T> {
        @Override
        public void deliverTo(EventHandler<? super T> handler) {
            ((NamespaceHandler) handler).onNamespaceSynced(namespace);
        }
    }

    record NamespaceLeft<T extends HasMetadata>(String namespace) implements OfNamespace<T> {
        @Override
        public void deliverTo(EventHandler<? super T> handler) {
            ((NamespaceHandler) handler).onNamespaceLeft(namespace);
        }
    }
}
