package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.controller.CacheView.Found;
import io.kindsmith.runtime.internal.json.JsonTrees;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes an object's status, unless it is unchanged.
 *
 * <pre>{@code
 * app.setStatus(new AppService.Status(available));
 * Statuses.update(apps, app);
 * }</pre>
 */
public final class Statuses {
    private Statuses() {}

    /**
     * Stores the status of {@code object} through the status subresource, unless the cache shows that it is stored
     * already. It gives {@code object} the new resourceVersion, so it can be called again.
     *
     * @param informer the one that the object came from
     * @param object the reconciler's copy, with the status set
     * @return whether it wrote
     * @throws io.kindsmith.runtime.client.ConflictException if the object has changed since it was read. In a
     *     reconciler, let it be thrown
     */
    public static <T extends HasMetadata> boolean update(Informer<T> informer, T object) {
        ObjectKey key = ObjectKey.of(object);
        T cached = new CacheView<>(informer)
                .inCache(key)
                .filter(found -> found.problem() == null)
                .map(Found::object)
                .orElse(null);
        if (cached != null && isStored(informer, object, cached)) {
            return false;
        }
        T stored =
                informer.apiClient().resource(informer.type(), key.namespace()).updateStatus(object);
        object.getMetadata().setResourceVersion(ResourceVersions.of(stored));
        return true;
    }

    @SuppressWarnings("ReferenceEquality")
    private static <T extends HasMetadata> boolean isStored(Informer<T> informer, T object, T cached) {
        if (cached == object) {
            throw new IllegalArgumentException(informer.type().kind() + " " + ObjectKey.of(object)
                    + " is the cache's own object: copy it before you set its status");
        }
        // A cache that is behind the object may not show the last status that was written.
        return ResourceVersions.reached(ResourceVersions.of(cached), ResourceVersions.of(object))
                && Objects.equals(statusOf(informer, object), statusOf(informer, cached));
    }

    private static @Nullable Object statusOf(Informer<?> informer, HasMetadata object) {
        return JsonTrees.parseField(Trees.json(informer, object), "status");
    }
}
