package io.kindsmith.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Derives the embedded server's table of built-in kinds from a real server, and checks the committed copy. */
class BuiltInTableTest {
    private static final String HEADER = """
            # The built-in kinds of Kubernetes 1.34 and their fields, derived from a real server's discovery and OpenAPI.
            # Do not edit: BuiltInTableTest writes target/built-ins.txt, and fails if that differs from this file.
            """;
    private static final Map<String, String> SCALARS = Map.of(
            "Time",
            "time",
            "MicroTime",
            "micro-time",
            "Quantity",
            "quantity",
            "IntOrString",
            "int-or-string",
            "JSONSchemaProps",
            "any",
            "RawExtension",
            "any",
            "FieldsV1",
            "any");

    @RegisterExtension
    static KubernetesExtension kubernetes = KubernetesExtension.real();

    private final Map<String, JsonNode> schemas = new HashMap<>();
    private final Map<String, String> structs = new TreeMap<>();

    @Test
    void theTableMatchesTheRealServer() throws IOException {
        assumeTrue(get("/version").path("minor").asString().equals("34"), "the table is for Kubernetes 1.34");
        Set<String> apis = new TreeSet<>(Set.of("api/v1"));
        for (JsonNode group : get("/apis").path("groups")) {
            // events.k8s.io is a second view of core Events.
            if (group.path("name").asString().matches("[a-z]+|(?!events).*\\.k8s\\.io")) {
                apis.add("apis/" + group.at("/preferredVersion/groupVersion").asString());
            }
        }
        StringBuilder table = new StringBuilder(HEADER);
        apis.forEach(api -> table.append(resources(api)));
        structs.values().forEach(table::append);

        Files.writeString(Path.of("target/built-ins.txt"), table);
        assertThat(Path.of("src/main/resources/io/kindsmith/testkit/internal/schema/built-ins.txt"))
                .hasContent(table.toString());
    }

    private String resources(String api) {
        get("/openapi/v3/" + api)
                .at("/components/schemas")
                .properties()
                .forEach(each -> schemas.put(each.getKey(), each.getValue()));
        JsonNode discovery = get("/" + api);
        String apiVersion = discovery.path("groupVersion").asString();
        StringBuilder lines = new StringBuilder();
        for (JsonNode resource : discovery.path("resources")) {
            String plural = resource.path("name").asString();
            String kind = resource.path("kind").asString();
            if (!strings(resource.path("verbs")).contains("watch")) {
                continue;
            }
            String schema = schemas.entrySet().stream()
                    .filter(each -> each.getValue()
                            .path("x-kubernetes-group-version-kind")
                            .valueStream()
                            .anyMatch(id -> id.path("kind").asString().equals(kind)
                                    && (id.path("group").asString() + "/"
                                                    + id.path("version").asString())
                                            .replaceFirst("^/", "")
                                            .equals(apiVersion)))
                    .findFirst()
                    .orElseThrow()
                    .getKey();
            List<String> subresources = discovery.path("resources").findValuesAsString("name").stream()
                    .filter(name -> name.startsWith(plural + "/"))
                    .map(name -> name.substring(plural.length() + 1))
                    .toList();
            lines.append(String.join(" ", "resource", apiVersion, kind, plural, struct(schema)))
                    .append(resource.path("namespaced").asBoolean() ? " namespaced" : "")
                    .append(list("short", strings(resource.path("shortNames"))))
                    .append(list("subresources", subresources))
                    .append('\n');
        }
        return lines.toString();
    }

    private String struct(String fullName) {
        String simpleName = fullName.substring(fullName.lastIndexOf('.') + 1);
        if (SCALARS.containsKey(simpleName)) {
            return SCALARS.get(simpleName);
        }
        String name = fullName.replaceFirst(".*\\.(\\w+\\.\\w+\\.\\w+)$", "$1");
        if (structs.putIfAbsent(name, "") == null) {
            JsonNode schema = schemas.get(fullName);
            StringBuilder text = new StringBuilder("struct " + name + atomic(schema) + "\n");
            schema.path("properties")
                    .properties()
                    .forEach(field -> text.append(
                            " " + field.getKey() + " " + type(field.getValue()) + marks(field.getValue()) + "\n"));
            structs.put(name, text.toString());
        }
        return name;
    }

    private String type(JsonNode schema) {
        JsonNode reference = schema.has("allOf") ? schema.at("/allOf/0/$ref") : schema.path("$ref");
        if (reference.isString()) {
            return struct(reference.asString().replace("#/components/schemas/", ""));
        }
        String format = schema.path("format").asString("");
        return switch (schema.path("type").asString()) {
            case "array" -> "[]" + type(schema.get("items"));
            case "object" -> "{}" + type(schema.get("additionalProperties"));
            case "integer" -> format;
            default -> format.equals("byte") ? "bytes" : schema.path("type").asString();
        };
    }

    private static String marks(JsonNode field) {
        String listType = field.path("x-kubernetes-list-type").asString("");
        String strategy = field.path("x-kubernetes-patch-strategy").asString("");
        return (listType.equals("set") ? " set" : "")
                + list("keys", strings(field.path("x-kubernetes-list-map-keys")))
                + atomic(field)
                + (strategy.matches(".*(merge|replace).*") ? " strategic" : "")
                + (field.has("default") ? " default=" + field.get("default") : "");
    }

    private static String atomic(JsonNode schema) {
        return schema.path("x-kubernetes-map-type").asString("").equals("atomic") ? " atomic" : "";
    }

    private static String list(String name, List<String> values) {
        return values.isEmpty() ? "" : " " + name + "=" + String.join(",", values);
    }

    private static List<String> strings(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).toList();
    }

    private static JsonNode get(String path) {
        return JsonMapper.shared().readTree(kubernetes.client().raw(path));
    }
}
