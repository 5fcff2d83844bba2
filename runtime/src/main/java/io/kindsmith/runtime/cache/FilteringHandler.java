package io.kindsmith.runtime.cache;

import java.util.function.Predicate;

record FilteringHandler<T>(Predicate<? super T> filter, EventHandler<? super T> handler) implements EventHandler<T> {

    @Override
    public void onAdd(T object, boolean initialList) {
        if (filter.test(object)) {
            handler.onAdd(object, initialList);
        }
    }

    @Override
    public void onUpdate(T oldObject, T newObject) {
        boolean matched = filter.test(oldObject);
        boolean matches = filter.test(newObject);
        if (matched && matches) {
            handler.onUpdate(oldObject, newObject);
        } else if (matches) {
            handler.onAdd(newObject, false);
        } else if (matched) {
            handler.onDelete(oldObject, false);
        }
    }

    @Override
    public void onDelete(T object, boolean tombstone) {
        if (filter.test(object)) {
            handler.onDelete(object, tombstone);
        }
    }

    @Override
    public void onNamespaceRemoved(T object) {
        if (filter.test(object)) {
            handler.onNamespaceRemoved(object);
        }
    }
}
