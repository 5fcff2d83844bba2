package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How to delete. Immutable: each method returns a changed copy. */
public final class DeleteOptions {
    private static final DeleteOptions DEFAULTS = new DeleteOptions();

    private @Nullable String uid;
    private @Nullable String resourceVersion;
    private @Nullable DeletionPropagation propagation;
    private @Nullable Duration gracePeriod;
    private boolean dryRun;

    private DeleteOptions() {}

    /** Returns the options that delete with no precondition, by the kind's own policy. */
    public static DeleteOptions defaults() {
        return DEFAULTS;
    }

    /** Fails with a conflict unless the object has this UID, so a later namesake is safe. */
    public DeleteOptions ifUid(String uid) {
        DeleteOptions changed = copy();
        changed.uid = uid;
        return changed;
    }

    /** Fails with a conflict if the object has changed since this version. */
    public DeleteOptions ifResourceVersion(String resourceVersion) {
        DeleteOptions changed = copy();
        changed.resourceVersion = resourceVersion;
        return changed;
    }

    /** Says what happens to the objects that this one owns. */
    public DeleteOptions propagation(DeletionPropagation propagation) {
        DeleteOptions changed = copy();
        changed.propagation = propagation;
        return changed;
    }

    /** Gives the object this long to stop, in whole seconds; zero deletes it at once. */
    public DeleteOptions gracePeriod(Duration gracePeriod) {
        DeleteOptions changed = copy();
        changed.gracePeriod = gracePeriod;
        return changed;
    }

    /** Checks the request but deletes nothing. */
    public DeleteOptions dryRun(boolean dryRun) {
        DeleteOptions changed = copy();
        changed.dryRun = dryRun;
        return changed;
    }

    io.fabric8.kubernetes.api.model.DeleteOptions toBody() {
        DeleteOptionsBuilder body = new DeleteOptionsBuilder()
                .withPropagationPolicy(propagation == null ? null : propagation.toString())
                .withGracePeriodSeconds(gracePeriod == null ? null : gracePeriod.toSeconds());
        if (uid != null || resourceVersion != null) {
            body.withNewPreconditions(resourceVersion, uid);
        }
        return (dryRun ? body.withDryRun("All") : body).build();
    }

    private DeleteOptions copy() {
        DeleteOptions copy = new DeleteOptions();
        copy.uid = uid;
        copy.resourceVersion = resourceVersion;
        copy.propagation = propagation;
        copy.gracePeriod = gracePeriod;
        copy.dryRun = dryRun;
        return copy;
    }
}
