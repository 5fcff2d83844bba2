package io.kindsmith.runtime.client.internal;

/**
 * A request that changes something on the server.
 *
 * @param server the API server's address
 * @param group the API group of the kind
 * @param plural the kind's resource
 * @param namespace empty for a cluster-scoped kind
 * @param name empty for a create, and for the deletion of a collection
 * @param subresource empty for the object itself
 * @param method the HTTP method
 * @param body the JSON that is sent
 * @param dryRun whether the server is asked to store nothing
 */
public record Write(
        String server,
        String group,
        String plural,
        String namespace,
        String name,
        String subresource,
        String method,
        String body,
        boolean dryRun) {}
