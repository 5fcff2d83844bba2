package io.kindsmith.runtime.cache;

import io.kindsmith.runtime.client.ResourceType;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Which of the started informers had synced when a wait for them ended. Immutable; prints as one line. */
public final class SyncReport {
    private final List<ResourceType<?>> synced = new ArrayList<>();
    private final List<ResourceType<?>> unsynced = new ArrayList<>();
    private final StringJoiner problems = new StringJoiner("; ", "Not synced: ", "").setEmptyValue("All synced");

    SyncReport(List<? extends Informer<?>> informers) {
        for (Informer<?> informer : informers) {
            InformerHealth health = informer.health();
            if (health.synced()) {
                synced.add(informer.type());
            } else {
                unsynced.add(informer.type());
                problems.add(health.lastError().map(Throwable::getMessage).orElse(informer + ": no answer yet"));
            }
        }
    }

    /** Returns whether every started informer had synced. */
    public boolean allSynced() {
        return unsynced.isEmpty();
    }

    /** Returns the kinds that had synced. */
    public List<ResourceType<?>> synced() {
        return List.copyOf(synced);
    }

    /** Returns the kinds that had not. Their informers keep trying. */
    public List<ResourceType<?>> unsynced() {
        return List.copyOf(unsynced);
    }

    /**
     * Does nothing if all had synced.
     *
     * @throws IllegalStateException naming each kind that had not, with its last error
     */
    public void orElseThrow() {
        if (!allSynced()) {
            throw new IllegalStateException(toString());
        }
    }

    @Override
    public String toString() {
        return problems.toString();
    }
}
