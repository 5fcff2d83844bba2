package io.kindsmith.runtime.manager;

import java.util.Locale;

/** Where a manager is in its life. */
enum Phase {
    NEW,
    /** The components that come before the informers are starting. */
    STARTING,
    SYNCING,
    STANDING_BY,
    RUNNING,
    STOPPING,
    FAILED;

    boolean isStopping() {
        return this == STOPPING || this == FAILED;
    }

    String description() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
