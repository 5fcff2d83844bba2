package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.autoscaling.v1.Scale;
import java.util.Optional;

/**
 * One interface for each verb. A generated client implements those that its kind has.
 *
 * <p>Every call is one API operation, and blocks until the server answers. It throws an {@link ApiException} if the
 * server refuses, a {@link ConnectionException} if no answer comes, and {@link IllegalArgumentException}, before any
 * request, for a name that cannot be part of a URL. The caller owns what is returned.
 */
public final class Verbs {
    private Verbs() {}

    /** What every verb has in common. */
    public interface Client<T extends HasMetadata> {
        /** Returns the kind that this client reads and writes. */
        ResourceType<T> type();
    }

    /** Stores new objects. */
    public interface CanCreate<T extends HasMetadata> extends Client<T> {
        /** Stores a new object and returns it as stored. Throws {@link AlreadyExistsException} if the name is taken. */
        default T create(T object) {
            return create(object, WriteOptions.defaults());
        }

        /** As {@link #create(HasMetadata)}, with options. */
        default T create(T object, WriteOptions options) {
            return TypedClient.requests(this).create(object, options);
        }
    }

    /** Reads one object. */
    public interface CanGet<T extends HasMetadata> extends Client<T> {
        /** Returns the object, or throws {@link NotFoundException}. */
        default T get(String name) {
            return get(name, GetOptions.defaults());
        }

        /** As {@link #get(String)}, with options. */
        default T get(String name, GetOptions options) {
            return TypedClient.requests(this).get(name, options);
        }

        /** Returns the object, or nothing if it does not exist. */
        default Optional<T> find(String name) {
            try {
                return Optional.of(get(name));
            } catch (NotFoundException e) {
                return Optional.empty();
            }
        }
    }

    /** Reads collections. */
    public interface CanList<T extends HasMetadata> extends Client<T> {
        /** Returns every object. */
        default ResourceList<T> list() {
            return list(ListOptions.defaults());
        }

        /** As {@link #list()}, with options. */
        default ResourceList<T> list(ListOptions options) {
            return TypedClient.requests(this).list(options);
        }
    }

    /** Follows changes. */
    public interface CanWatch<T extends HasMetadata> extends Client<T> {
        /** Reports every object as added, then every change. It returns once the server has accepted the request. */
        default Watch<T> watch() {
            return watch(WatchOptions.defaults());
        }

        /** As {@link #watch()}, with options. */
        default Watch<T> watch(WatchOptions options) {
            return TypedClient.requests(this).watch(options);
        }
    }

    /** Replaces objects. */
    public interface CanUpdate<T extends HasMetadata> extends Client<T> {
        /**
         * Replaces the object and returns it as stored. Throws {@link ConflictException} if its resourceVersion is
         * stale; a missing one is never filled in.
         */
        default T update(T object) {
            return update(object, WriteOptions.defaults());
        }

        /** As {@link #update(HasMetadata)}, with options. */
        default T update(T object, WriteOptions options) {
            return TypedClient.requests(this).update(object, "", options);
        }
    }

    /** Writes the status subresource. */
    public interface CanUpdateStatus<T extends HasMetadata> extends Client<T> {
        /** Replaces the status alone. Throws {@link ConflictException} if the object's resourceVersion is stale. */
        default T updateStatus(T object) {
            return updateStatus(object, WriteOptions.defaults());
        }

        /** As {@link #updateStatus(HasMetadata)}, with options. */
        default T updateStatus(T object, WriteOptions options) {
            return TypedClient.requests(this).update(object, "status", options);
        }

        /** Patches the status alone. The patch's paths start at the object's root. */
        default T patchStatus(String name, Patch patch) {
            return patchStatus(name, patch, WriteOptions.defaults());
        }

        /** As {@link #patchStatus(String, Patch)}, with options. */
        default T patchStatus(String name, Patch patch, WriteOptions options) {
            return TypedClient.requests(this).patch(name, "status", patch, options);
        }
    }

    /** Changes parts of objects. */
    public interface CanPatch<T extends HasMetadata> extends Client<T> {
        /** Patches the object and returns it as stored. */
        default T patch(String name, Patch patch) {
            return patch(name, patch, WriteOptions.defaults());
        }

        /** As {@link #patch(String, Patch)}, with options. */
        default T patch(String name, Patch patch, WriteOptions options) {
            return TypedClient.requests(this).patch(name, "", patch, options);
        }
    }

    /** Server-side apply. */
    public interface CanApply<T extends HasMetadata> extends Client<T> {
        /**
         * Makes the fields set in {@code object} the whole of what this field manager wants, creating the object if
         * need be. Throws {@link ConflictException} if another manager owns one with another value, and
         * {@link IllegalArgumentException} for an object with {@code managedFields}: it was read from the server, and
         * would claim every field.
         */
        default T apply(T object, ApplyOptions options) {
            return TypedClient.requests(this).apply(object, "", options);
        }
    }

    /** Server-side apply to the status subresource. */
    public interface CanApplyStatus<T extends HasMetadata> extends Client<T> {
        /**
         * Makes the status fields set in {@code object} the whole of what this field manager wants there. The object
         * may have been read from the server. Throws {@link ConflictException} if it has a stale resourceVersion.
         */
        default T applyStatus(T object, ApplyOptions options) {
            return TypedClient.requests(this).apply(object, "status", options);
        }
    }

    /** Deletes one object. */
    public interface CanDelete<T extends HasMetadata> extends Client<T> {
        /** Asks for the object's deletion, which finalizers may hold up. Throws {@link NotFoundException}. */
        default void delete(String name) {
            delete(name, DeleteOptions.defaults());
        }

        /** As {@link #delete(String)}, with options. */
        default void delete(String name, DeleteOptions options) {
            TypedClient.requests(this).delete(name, options);
        }

        /** Asks for the object's deletion, and returns false if it does not exist. */
        default boolean deleteIfExists(String name) {
            return deleteIfExists(name, DeleteOptions.defaults());
        }

        /** As {@link #deleteIfExists(String)}, with options. */
        default boolean deleteIfExists(String name, DeleteOptions options) {
            try {
                delete(name, options);
                return true;
            } catch (NotFoundException e) {
                return false;
            }
        }
    }

    /** Deletes many objects. */
    public interface CanDeleteCollection<T extends HasMetadata> extends Client<T> {
        /** Asks for the deletion of every object that {@code selection} would list. */
        default void deleteCollection(ListOptions selection) {
            deleteCollection(selection, DeleteOptions.defaults());
        }

        /** As {@link #deleteCollection(ListOptions)}, with options. */
        default void deleteCollection(ListOptions selection, DeleteOptions options) {
            TypedClient.requests(this).deleteCollection(selection, options);
        }
    }

    /** Reads the scale subresource. */
    public interface CanGetScale<T extends HasMetadata> extends Client<T> {
        /** Returns the object's wanted and actual replicas. */
        default Scale getScale(String name) {
            return TypedClient.requests(this).getScale(name);
        }
    }

    /** Writes the scale subresource. */
    public interface CanUpdateScale<T extends HasMetadata> extends Client<T> {
        /**
         * Sets the replicas of the object that {@code scale} names. Throws {@link ConflictException} if its
         * resourceVersion is stale.
         */
        default Scale updateScale(Scale scale) {
            return updateScale(scale, WriteOptions.defaults());
        }

        /** As {@link #updateScale(Scale)}, with options. */
        default Scale updateScale(Scale scale, WriteOptions options) {
            return TypedClient.requests(this).updateScale(scale, options);
        }

        /** Patches the object's scale. */
        default Scale patchScale(String name, Patch patch) {
            return patchScale(name, patch, WriteOptions.defaults());
        }

        /** As {@link #patchScale(String, Patch)}, with options. */
        default Scale patchScale(String name, Patch patch, WriteOptions options) {
            return TypedClient.requests(this).patchScale(name, patch, options);
        }
    }
}
