package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.kindsmith.runtime.client.ObjectKey;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A way to look up cached objects by something other than their key. Keep it in a constant: the same instance is given
 * to {@link Informer#addIndex} and to {@link Informer#byIndex}, and may serve many informers.
 *
 * <p>The function runs once for each version of an object, and should be quick. If it throws, that is reported and the
 * object is left out of this index alone.
 *
 * @param <T> the class of the objects
 * @param <V> the class of the values, which must be immutable and implement {@code equals} and {@code hashCode}
 */
public final class Index<T, V> {
    private static final Index<HasMetadata, String> NAMESPACE =
            of("namespace", object -> ObjectKey.of(object).namespace());
    private static final Index<HasMetadata, String> OWNER_UID = ofMany("ownerUid", Index::ownerUids);

    private final String name;
    private final Function<? super T, ? extends Collection<? extends V>> values;

    private Index(String name, Function<? super T, ? extends Collection<? extends V>> values) {
        this.name = Objects.requireNonNull(name, "name");
        this.values = Objects.requireNonNull(values, "values");
    }

    /** Returns an index with one value for each object, or none where the function returns null. */
    public static <T, V> Index<T, V> of(String name, Function<? super T, ? extends @Nullable V> value) {
        Objects.requireNonNull(value, "value");
        return new Index<>(name, object -> {
            V found = value.apply(object);
            return found == null ? List.<V>of() : List.of(found);
        });
    }

    /** Returns an index with any number of values for each object. */
    public static <T, V> Index<T, V> ofMany(
            String name, Function<? super T, ? extends Collection<? extends V>> values) {
        return new Index<>(name, values);
    }

    /** Returns the index by namespace, which every informer has. */
    public static Index<HasMetadata, String> namespace() {
        return NAMESPACE;
    }

    /** Returns the index by the UID in each of an object's owner references. */
    public static Index<HasMetadata, String> ownerUid() {
        return OWNER_UID;
    }

    private static List<String> ownerUids(HasMetadata object) {
        List<OwnerReference> owners = object.getMetadata().getOwnerReferences();
        return owners == null
                ? List.of()
                : owners.stream().map(OwnerReference::getUid).toList();
    }

    /** Returns the name, which is unique within an informer. */
    public String name() {
        return name;
    }

    List<V> valuesOf(T object) {
        List<V> found = List.copyOf(values.apply(object));
        // A value that cannot be hashed must fail here, and not halfway through a write to the cache.
        var unused = found.hashCode();
        return found;
    }

    @Override
    public String toString() {
        return name;
    }
}
