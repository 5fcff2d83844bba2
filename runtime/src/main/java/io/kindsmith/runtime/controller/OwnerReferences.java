package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import io.kindsmith.runtime.client.ObjectKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Ties a child to its owner, so that the child's events reach the owner's controller and it is collected with it. */
public final class OwnerReferences {
    private OwnerReferences() {}

    /**
     * Makes {@code owner} the controller of {@code child}, with {@code blockOwnerDeletion}. This changes the child in
     * memory only.
     *
     * @return {@code child}
     * @throws IllegalArgumentException if the child has another controller, if the owner is namespaced and the child is
     *     not in that namespace, or if the owner has no UID yet
     */
    public static <C extends HasMetadata> C setController(C child, HasMetadata owner) {
        OwnerReference reference = referenceTo(owner, child)
                .withController(true)
                .withBlockOwnerDeletion(true)
                .build();
        controllerOf(child).filter(other -> !sameObject(other, reference)).ifPresent(other -> {
            throw new IllegalArgumentException(
                    describe(child) + " is already controlled by " + other.getKind() + " " + other.getName());
        });
        return put(child, reference);
    }

    /**
     * Makes {@code owner} one of the owners of {@code child}, in memory only. If it is the controller, it stays so.
     *
     * @return {@code child}
     * @throws IllegalArgumentException if the owner is namespaced and the child is not in that namespace, or if the
     *     owner has no UID yet
     */
    public static <C extends HasMetadata> C addOwner(C child, HasMetadata owner) {
        OwnerReference reference = referenceTo(owner, child).build();
        return isControlledBy(child, owner) ? child : put(child, reference);
    }

    /** Returns the reference to the controller of {@code child}. */
    public static Optional<OwnerReference> controllerOf(HasMetadata child) {
        return all(child.getMetadata()).stream()
                .filter(OwnerReferences::controls)
                .findFirst();
    }

    /** Returns whether this very {@code owner}, and not an earlier object of its name, controls {@code child}. */
    public static boolean isControlledBy(HasMetadata child, HasMetadata owner) {
        return controllerOf(child)
                .map(OwnerReference::getUid)
                .filter(uid -> uid.equals(owner.getMetadata().getUid()))
                .isPresent();
    }

    static List<OwnerReference> all(ObjectMeta child) {
        return Objects.requireNonNullElse(child.getOwnerReferences(), List.of());
    }

    static boolean controls(OwnerReference reference) {
        return Boolean.TRUE.equals(reference.getController());
    }

    static String group(OwnerReference reference) {
        String apiVersion = Objects.requireNonNullElse(reference.getApiVersion(), "");
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }

    private static OwnerReferenceBuilder referenceTo(HasMetadata owner, HasMetadata child) {
        if (owner.getMetadata() == null || owner.getMetadata().getUid() == null) {
            throw new IllegalArgumentException(describe(owner) + " has no UID: an owner must come from the server");
        }
        ObjectKey key = ObjectKey.of(owner);
        if (child.getMetadata() == null) {
            throw new IllegalArgumentException(child.getKind() + " needs metadata before it can have an owner");
        }
        if (!key.namespace().isEmpty()
                && !key.namespace().equals(child.getMetadata().getNamespace())) {
            throw new IllegalArgumentException(describe(owner) + " cannot own " + describe(child)
                    + ": the child's metadata.namespace must be " + key.namespace());
        }
        return new OwnerReferenceBuilder()
                .withApiVersion(owner.getApiVersion())
                .withKind(owner.getKind())
                .withName(key.name())
                .withUid(owner.getMetadata().getUid());
    }

    private static <C extends HasMetadata> C put(C child, OwnerReference reference) {
        List<OwnerReference> references = new ArrayList<>(all(child.getMetadata()));
        references.replaceAll(old -> sameObject(old, reference) ? reference : old);
        if (!references.contains(reference)) {
            references.add(reference);
        }
        child.getMetadata().setOwnerReferences(references);
        return child;
    }

    private static boolean sameObject(OwnerReference a, OwnerReference b) {
        return group(a).equals(group(b))
                && Objects.equals(a.getKind(), b.getKind())
                && Objects.equals(a.getName(), b.getName());
    }

    private static String describe(HasMetadata object) {
        if (object.getMetadata() == null || object.getMetadata().getName() == null) {
            return "an unnamed " + object.getKind();
        }
        return object.getKind() + " " + ObjectKey.of(object);
    }
}
