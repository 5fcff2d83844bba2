package io.kindsmith.runtime.cache;

/** A call waiting to be made. One instance is shared by the buffers of all handlers. */
sealed interface Notification<T> {

    T object();

    void deliverTo(EventHandler<? super T> handler);

    default boolean initialList() {
        return false;
    }

    record Add<T>(T object, boolean initialList) implements Notification<T> {
        @Override
        public void deliverTo(EventHandler<? super T> handler) {
            handler.onAdd(object, initialList);
        }
    }

    record Update<T>(T oldObject, T object) implements Notification<T> {
        @Override
        public void deliverTo(EventHandler<? super T> handler) {
            handler.onUpdate(oldObject, object);
        }
    }

    record Delete<T>(T object, boolean tombstone) implements Notification<T> {
        @Override
        public void deliverTo(EventHandler<? super T> handler) {
            handler.onDelete(object, tombstone);
        }
    }
}
