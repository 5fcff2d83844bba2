package io.kindsmith.testkit.internal.admission;

import io.kindsmith.testkit.internal.schema.Resource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What webhooks are told about a write, apart from its objects.
 *
 * @param name "" for a create and a deletecollection
 * @param user a UserInfo
 * @param options the fields of the CreateOptions, UpdateOptions or DeleteOptions
 */
public record Attributes(
        Resource resource, String subresource, String namespace, String name, JsonNode user, ObjectNode options) {}
