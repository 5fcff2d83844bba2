package io.kindsmith.runtime.cache;

import io.kindsmith.runtime.client.ResourceType;

/**
 * A group, version and resource: what two generated jars agree on when each has its own descriptor of a kind. Its
 * metadata alone counts as another resource, with its own informer and options.
 */
record GroupVersionResource(String group, String version, String plural, boolean metadataOnly) {

    static GroupVersionResource of(ResourceType<?> type) {
        return new GroupVersionResource(type.group(), type.version(), type.plural(), type.isMetadataOnly());
    }

    @Override
    public String toString() {
        return (group.isEmpty() ? "" : group + "/") + version + "/" + plural + (metadataOnly ? " (metadata)" : "");
    }
}
