package io.kindsmith.runtime.cache.internal;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.kindsmith.runtime.client.ObjectKey;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An informer's skipped objects, by key and by owner. Only the informer changes them; any thread may read. */
public final class SkippedObjects {
    private final Map<ObjectKey, SkippedObject> byKey = new ConcurrentHashMap<>();
    private final Map<ObjectKey, Set<ObjectKey>> byOwner = new ConcurrentHashMap<>();

    public @Nullable SkippedObject get(ObjectKey key) {
        return byKey.get(key);
    }

    /** Returns a live view. */
    public Collection<SkippedObject> all() {
        return Collections.unmodifiableCollection(byKey.values());
    }

    /** Returns those whose current or last good version may name this owner, whatever its kind. */
    public List<SkippedObject> ownedBy(ObjectKey owner) {
        Set<ObjectKey> keys = byOwner.get(owner);
        return keys == null
                ? List.of()
                : keys.stream().map(byKey::get).filter(Objects::nonNull).toList();
    }

    /** Returns the version that it replaces. */
    public @Nullable SkippedObject put(SkippedObject object) {
        Set<ObjectKey> owners = owners(object);
        owners.forEach(owner -> byOwner.computeIfAbsent(owner, key -> ConcurrentHashMap.newKeySet())
                .add(object.key()));
        return unindex(byKey.put(object.key(), object), owners);
    }

    public @Nullable SkippedObject remove(ObjectKey key) {
        return unindex(byKey.remove(key), Set.of());
    }

    private @Nullable SkippedObject unindex(@Nullable SkippedObject object, Set<ObjectKey> stillOwners) {
        if (object != null) {
            for (ObjectKey owner : owners(object)) {
                if (!stillOwners.contains(owner)) {
                    byOwner.computeIfPresent(
                            owner, (key, keys) -> keys.remove(object.key()) && keys.isEmpty() ? null : keys);
                }
            }
        }
        return object;
    }

    /** A reference does not say whether its owner is cluster-scoped, so each gives both keys. */
    private static Set<ObjectKey> owners(SkippedObject object) {
        return Stream.concat(
                        Stream.of(object.metadata()),
                        Stream.ofNullable(object.lastGood()).map(HasMetadata::getMetadata))
                .flatMap(metadata -> Stream.ofNullable(metadata.getOwnerReferences()))
                .flatMap(List::stream)
                .map(OwnerReference::getName)
                .filter(Objects::nonNull)
                .flatMap(name -> Stream.of(new ObjectKey(object.key().namespace(), name), new ObjectKey("", name)))
                .collect(Collectors.toSet());
    }
}
