package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.Objects;

/**
 * Identifies an object within its kind. Keys sort by namespace, then name.
 *
 * @param namespace empty for a cluster-scoped object
 * @param name the object's name
 */
public record ObjectKey(String namespace, String name) implements Comparable<ObjectKey> {

    /** Checks that neither part is null. */
    public ObjectKey {
        Objects.requireNonNull(namespace, "namespace");
        Objects.requireNonNull(name, "name");
    }

    /** Returns the object's key, or throws {@link IllegalArgumentException} if it has no name. */
    public static ObjectKey of(HasMetadata object) {
        ObjectMeta metadata = object.getMetadata();
        if (metadata == null || metadata.getName() == null) {
            throw new IllegalArgumentException("This " + object.getKind() + " has no metadata.name");
        }
        return new ObjectKey(Objects.requireNonNullElse(metadata.getNamespace(), ""), metadata.getName());
    }

    /** Reads what {@link #toString()} writes, or throws {@link IllegalArgumentException}. */
    public static ObjectKey parse(String text) {
        int slash = text.indexOf('/');
        if (slash != text.lastIndexOf('/') || slash == text.length() - 1) {
            throw new IllegalArgumentException("\"" + text + "\" is not a key: expected namespace/name or name");
        }
        return new ObjectKey(text.substring(0, Math.max(slash, 0)), text.substring(slash + 1));
    }

    @Override
    public int compareTo(ObjectKey other) {
        int order = namespace.compareTo(other.namespace);
        return order != 0 ? order : name.compareTo(other.name);
    }

    /** Returns {@code namespace/name}, or the name alone for a cluster-scoped object. */
    @Override
    public String toString() {
        return namespace.isEmpty() ? name : namespace + "/" + name;
    }
}
