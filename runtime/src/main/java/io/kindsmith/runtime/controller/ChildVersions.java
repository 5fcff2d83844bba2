package io.kindsmith.runtime.controller;

import io.kindsmith.runtime.client.ObjectKey;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The version of each child that {@link Children} last dealt with, which may be ahead of the cache. Thread-safe. */
final class ChildVersions {
    private sealed interface Version {}

    /** It is in step with the wanted object that has this hash. */
    private record InStep(String resourceVersion, String wanted) implements Version {}

    private record Deleted(String resourceVersion) implements Version {}

    private final Map<ObjectKey, Version> versions = new ConcurrentHashMap<>();

    void markInStep(ObjectKey key, String resourceVersion, String wanted) {
        versions.put(key, new InStep(resourceVersion, wanted));
    }

    /** Called before the request, so that the child's delete event finds the entry and removes it. */
    void markDeleted(ObjectKey key, String resourceVersion) {
        versions.put(key, new Deleted(resourceVersion));
    }

    void forget(ObjectKey key) {
        versions.remove(key);
    }

    boolean isInStep(ObjectKey key, String resourceVersion, String wanted) {
        return new InStep(resourceVersion, wanted).equals(versions.get(key));
    }

    /** Returns whether this version is known to have been changed or deleted. */
    boolean isOutdated(ObjectKey key, String resourceVersion) {
        Version last = versions.get(key);
        if (last instanceof Deleted deleted) {
            return ResourceVersions.reached(deleted.resourceVersion(), resourceVersion);
        }
        return last instanceof InStep inStep && !ResourceVersions.reached(resourceVersion, inStep.resourceVersion());
    }
}
