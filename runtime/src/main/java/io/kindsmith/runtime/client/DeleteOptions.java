package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.kindsmith.runtime.internal.Arguments;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How to delete. Immutable: each method returns a changed copy. */
public final class DeleteOptions {
    private static final DeleteOptions DEFAULTS = new DeleteOptions(null, null, null, null, false);

    private final @Nullable String uid;
    private final @Nullable String resourceVersion;
    private final @Nullable DeletionPropagation propagation;
    private final @Nullable Duration gracePeriod;
    private final boolean dryRun;

    private DeleteOptions(
            @Nullable String uid,
            @Nullable String resourceVersion,
            @Nullable DeletionPropagation propagation,
            @Nullable Duration gracePeriod,
            boolean dryRun) {
        this.uid = uid;
        this.resourceVersion = resourceVersion;
        this.propagation = propagation;
        this.gracePeriod = gracePeriod;
        this.dryRun = dryRun;
    }

    /** Returns the options that delete with no precondition, by the kind's own policy. */
    public static DeleteOptions defaults() {
        return DEFAULTS;
    }

    /** Fails with a conflict unless the object has this UID, so a later namesake is safe. */
    public DeleteOptions ifUid(String uid) {
        Objects.requireNonNull(uid, "uid");
        return new DeleteOptions(uid, resourceVersion, propagation, gracePeriod, dryRun);
    }

    /** Fails with a conflict if the object has changed since this version. */
    public DeleteOptions ifResourceVersion(String resourceVersion) {
        Objects.requireNonNull(resourceVersion, "resourceVersion");
        return new DeleteOptions(uid, resourceVersion, propagation, gracePeriod, dryRun);
    }

    /** Says what happens to the objects that this one owns. */
    public DeleteOptions propagation(DeletionPropagation propagation) {
        Objects.requireNonNull(propagation, "propagation");
        return new DeleteOptions(uid, resourceVersion, propagation, gracePeriod, dryRun);
    }

    /** Gives the object this long to stop, rounded up to whole seconds; zero deletes it at once. */
    public DeleteOptions gracePeriod(Duration gracePeriod) {
        Arguments.notNegative("gracePeriod", gracePeriod);
        return new DeleteOptions(uid, resourceVersion, propagation, gracePeriod, dryRun);
    }

    /** Checks the request but deletes nothing. */
    public DeleteOptions dryRun(boolean dryRun) {
        return new DeleteOptions(uid, resourceVersion, propagation, gracePeriod, dryRun);
    }

    boolean isDryRun() {
        return dryRun;
    }

    io.fabric8.kubernetes.api.model.DeleteOptions toBody() {
        DeleteOptionsBuilder body = new DeleteOptionsBuilder()
                .withPropagationPolicy(propagation == null ? null : propagation.toString())
                .withGracePeriodSeconds(
                        gracePeriod == null
                                ? null
                                : gracePeriod.plusNanos(999_999_999).toSeconds());
        if (uid != null || resourceVersion != null) {
            body.withNewPreconditions(resourceVersion, uid);
        }
        return (dryRun ? body.withDryRun("All") : body).build();
    }
}
