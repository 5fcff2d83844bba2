package io.kindsmith.runtime.cache;

import io.kindsmith.runtime.client.ResourceType;

/** A group, version and resource: what two generated jars agree on when each has its own descriptor of a kind. */
record GroupVersionResource(String group, String version, String plural) {

    static GroupVersionResource of(ResourceType<?> type) {
        return new GroupVersionResource(type.group(), type.version(), type.plural());
    }

    @Override
    public String toString() {
        return (group.isEmpty() ? "" : group + "/") + version + "/" + plural;
    }
}
