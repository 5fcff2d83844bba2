package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of an informer's events start a reconcile. It sees the cache's own objects and must not change them.
 * A lambda decides about updates, and lets every add and delete through.
 *
 * @param <T> the class of the objects
 */
@FunctionalInterface
public interface EventPredicate<T> {

    /** Returns whether an update counts. In a resync both objects are the same. */
    boolean onUpdate(T oldObject, T newObject);

    /** Returns whether an add counts; by default it does. */
    default boolean onAdd(T object) {
        return true;
    }

    /** Returns whether a delete counts; by default it does. */
    default boolean onDelete(T object) {
        return true;
    }

    /** Returns a predicate that passes what both pass. */
    default EventPredicate<T> and(EventPredicate<? super T> other) {
        return of(
                object -> onAdd(object) && other.onAdd(object),
                (before, after) -> onUpdate(before, after) && other.onUpdate(before, after),
                object -> onDelete(object) && other.onDelete(object));
    }

    /** Returns a predicate that passes what either passes. */
    default EventPredicate<T> or(EventPredicate<? super T> other) {
        return of(
                object -> onAdd(object) || other.onAdd(object),
                (before, after) -> onUpdate(before, after) || other.onUpdate(before, after),
                object -> onDelete(object) || other.onDelete(object));
    }

    /** Passes events of objects that match. An update passes if the object matched before or matches now. */
    static <T> EventPredicate<T> matching(Predicate<? super T> filter) {
        return of(filter, (before, after) -> filter.test(before) || filter.test(after), filter);
    }

    /** Passes only those updates that change the value of {@code field}. */
    static <T> EventPredicate<T> changed(Function<? super T, ? extends @Nullable Object> field) {
        return (before, after) -> !Objects.equals(field.apply(before), field.apply(after));
    }

    /**
     * Passes only those updates that change the generation, as a change to the spec does, or that begin a deletion. Some
     * built-in kinds, such as ConfigMap, have no generation.
     */
    static <T extends HasMetadata> EventPredicate<T> generationChanged() {
        return changed(object -> Arrays.<@Nullable Object>asList(
                object.getMetadata().getGeneration(), object.getMetadata().getDeletionTimestamp()));
    }

    /** Passes only those updates that change the labels. */
    static <T extends HasMetadata> EventPredicate<T> labelsChanged() {
        return changed(object -> object.getMetadata().getLabels());
    }

    /** Passes only those updates that change the annotations. */
    static <T extends HasMetadata> EventPredicate<T> annotationsChanged() {
        return changed(object -> object.getMetadata().getAnnotations());
    }

    /** Passes everything but resyncs. */
    static <T extends HasMetadata> EventPredicate<T> resourceVersionChanged() {
        return changed(object -> object.getMetadata().getResourceVersion());
    }

    private static <T> EventPredicate<T> of(
            Predicate<? super T> add, BiPredicate<T, T> update, Predicate<? super T> delete) {
        return new EventPredicate<>() {
            @Override
            public boolean onAdd(T object) {
                return add.test(object);
            }

            @Override
            public boolean onUpdate(T oldObject, T newObject) {
                return update.test(oldObject, newObject);
            }

            @Override
            public boolean onDelete(T object) {
                return delete.test(object);
            }
        };
    }
}
