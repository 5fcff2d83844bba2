package io.kindsmith.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Sends the requests under {@code parity/} to both servers, and expects the same code, warnings and whole body, managed
 * fields included. Only values that a server picks for itself are masked.
 */
class ParityTest {
    private static final Map<String, String> WORDS = Map.ofEntries(
            Map.entry("W", "/apis/testkit.example.com/v1/namespaces/$NS/widgets"),
            Map.entry("Z", "/apis/testkit.example.com/v1/zones"),
            Map.entry("R", "/apis/testkit.example.com/v1/namespaces/$NS/rulers"),
            Map.entry("R0", "/apis/testkit.example.com/v0/namespaces/$NS/rulers"),
            Map.entry("RULER", "apiVersion: 'testkit.example.com/v1', kind: 'Ruler'"),
            Map.entry("RULER0", "apiVersion: 'testkit.example.com/v0', kind: 'Ruler'"),
            Map.entry(
                    "TRY",
                    "POST /apis/testkit.example.com/v1/namespaces/$NS/rulers?dryRun=All {apiVersion: 'testkit.example.com/v1', kind: 'Ruler', metadata: {name: 'try'},"),
            Map.entry("CRDS", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"),
            Map.entry("V1", "/api/v1/namespaces/$NS"),
            Map.entry("APPS", "/apis/apps/v1/namespaces/$NS"),
            Map.entry("D", "/apis/apps/v1/namespaces/$NS/deployments"),
            Map.entry("LEASES", "/apis/coordination.k8s.io/v1/namespaces/$NS/leases"),
            Map.entry("WIDGET", "apiVersion: 'testkit.example.com/v1', kind: 'Widget'"),
            Map.entry("DEPLOYMENT", "apiVersion: 'apps/v1', kind: 'Deployment'"),
            Map.entry("SELECTOR", "selector: {matchLabels: {app: 'web'}}"),
            Map.entry("LABELS", "metadata: {labels: {app: 'web'}}"),
            Map.entry("CONTAINERS", "containers: [{name: 'web', image: 'web:1'}]"));
    private static final Set<String> PICKED =
            Set.of("resourceVersion", "continue", "time", "creationTimestamp", "deletionTimestamp", "nodePort");

    /** The embedded server has no admission, so the plugins that change objects are off. */
    @RegisterExtension
    static KubernetesExtension real = KubernetesExtension.real()
            .crdsFromResource("crds/widgets.yaml")
            .crdsFromResource("crds/rulers.yaml")
            .apiServerFlags(
                    "--disable-admission-plugins=ServiceAccount,Priority,DefaultTolerationSeconds,StorageObjectInUseProtection");

    @RegisterExtension
    static KubernetesExtension embedded =
            KubernetesExtension.embedded().crdsFromResource("crds/widgets.yaml").crdsFromResource("crds/rulers.yaml");

    @ParameterizedTest
    @ValueSource(strings = {"custom-resources", "apply", "built-ins", "edges", "schemas", "rules", "versions"})
    void bothServersGiveTheSameAnswers(String script) throws IOException {
        Wire realWire = new Wire(real.client(), real.url());
        Wire embeddedWire = new Wire(embedded.client(), embedded.url());
        assumeTheWordingIsKnown();
        embedded.embeddedServer()
                .seed(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(real.namespace())
                        .endMetadata()
                        .build());

        List<String> lines = Files.readAllLines(Path.of("src/test/resources/parity", script + ".txt"));
        List<String> differences = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            if (!lines.get(i).startsWith("#")) {
                String request = Pattern.compile("\\$(?!NS)([A-Z0-9]+)")
                        .matcher(lines.get(i))
                        .replaceAll(word -> Matcher.quoteReplacement(WORDS.get(word.group(1))))
                        .replace("$NS", real.namespace());
                JsonNode expected = send(realWire, request);
                JsonNode actual = send(embeddedWire, request);
                if (!expected.get("code").equals(actual.get("code"))) {
                    differences.add(
                            "%s.txt:%d\n   real:     %s\n   embedded: %s\n".formatted(script, i + 1, expected, actual));
                    continue;
                }
                for (JsonPointer path :
                        differing(JsonPointer.empty(), expected, actual).toList()) {
                    differences.add("%s.txt:%d %s\n   real:     %s\n   embedded: %s\n"
                            .formatted(script, i + 1, path, expected.at(path), actual.at(path)));
                }
            }
        }
        assertThat(String.join("", differences)).isEmpty();
    }

    /** Returns the deepest places at which two trees differ. */
    private static Stream<JsonPointer> differing(JsonPointer at, JsonNode a, JsonNode b) {
        if (a.isObject() && b.isObject()) {
            return Stream.concat(a.propertyNames().stream(), b.propertyNames().stream())
                    .distinct()
                    .flatMap(name -> differing(at.appendProperty(name), a.path(name), b.path(name)));
        } else if (a.isArray() && b.isArray()) {
            return IntStream.range(0, Math.max(a.size(), b.size()))
                    .boxed()
                    .flatMap(i -> differing(at.appendIndex(i), a.path(i), b.path(i)));
        }
        return a.equals(b) ? Stream.empty() : Stream.of(at);
    }

    /** Each line of the file is a rule that must hold, or after "error:" one that must fail in the same words. */
    @Test
    void celFunctionsGiveTheSameResults() throws IOException {
        List<String> lines = lines("functions");
        ObjectNode schema = (ObjectNode)
                Wire.json(
                        "{type: 'object', properties: {words: {type: 'array', maxItems: 3, items: {type: 'string', maxLength: 1}}}}");
        ArrayNode rules = schema.putArray("x-kubernetes-validations");
        lines.forEach(line -> rules.addObject().put("rule", line.replaceFirst("^error: ", "")));

        List<List<String>> answers = causesOnBoth("Formula", schema, Wire.json("{words: ['b', 'a', 'b']}"));

        assertThat(answers.get(0))
                .noneMatch(cause -> cause.contains("failed rule"))
                .hasSize((int) lines.stream()
                        .filter(line -> line.startsWith("error: "))
                        .count());
        assertThat(answers.get(1)).containsExactlyInAnyOrderElementsOf(answers.get(0));
    }

    /** Each line of the file is a format, and a list of strings of which the server takes some. */
    @Test
    void stringFormatsTakeTheSameStrings() throws IOException {
        ObjectNode schema = (ObjectNode) Wire.json("{type: 'object'}");
        ObjectNode values = (ObjectNode) Wire.json("{}");
        for (String line : lines("formats")) {
            String[] parts = line.split(" ", 2);
            schema.withObjectProperty("properties")
                    .set(parts[0], Wire.json("{type: 'array', items: {type: 'string', format: '" + parts[0] + "'}}"));
            values.withArrayProperty(parts[0]).addAll((ArrayNode) Wire.json(parts[1]));
        }

        List<List<String>> answers = causesOnBoth("Format", schema, values);

        assertThat(answers.get(0)).isNotEmpty();
        assertThat(answers.get(1)).containsExactlyInAnyOrderElementsOf(answers.get(0));
    }

    /** Defines a kind with this spec, and returns why the real and the embedded server refuse an object of it. */
    private static List<List<String>> causesOnBoth(String kind, JsonNode specSchema, JsonNode spec) {
        assumeTheWordingIsKnown();
        String plural = kind.toLowerCase(Locale.ROOT) + "s";
        JsonNode crd = Wire.json("""
                {metadata: {name: '%1$s.parity.example.com'},
                 spec: {group: 'parity.example.com', scope: 'Cluster', names: {kind: '%2$s', plural: '%1$s'},
                   versions: [{name: 'v1', served: true, storage: true,
                     schema: {openAPIV3Schema: {type: 'object', properties: {spec: %3$s}}}}]}}""".formatted(plural, kind, specSchema));
        String object = "{apiVersion: 'parity.example.com/v1', kind: '" + kind + "', metadata: {name: 'a'}, spec: "
                + spec + "}";
        List<List<String>> answers = new ArrayList<>();
        for (KubernetesExtension server : List.of(real, embedded)) {
            server.cluster()
                    .installCrds(List.of(
                            new KubernetesSerialization().unmarshal(crd.toString(), CustomResourceDefinition.class)));
            Wire.Answer answer =
                    new Wire(server.client(), server.url()).post("/apis/parity.example.com/v1/" + plural, object);
            answer.failure(422, "Invalid");
            answers.add(answer.body()
                    .at("/details/causes")
                    .valueStream()
                    .map(cause -> Wire.text(cause, "/message"))
                    .toList());
        }
        return answers;
    }

    private static List<String> lines(String file) throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/parity", file + ".txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    private static void assumeTheWordingIsKnown() {
        assumeTrue(
                Wire.text(new Wire(real.client(), real.url()).get("/version").ok(), "/minor")
                        .equals("34"),
                "the wording is that of Kubernetes 1.34");
    }

    private static JsonNode send(Wire wire, String request) {
        String[] parts = request.split(" ", 3);
        Wire.Answer answer = switch (parts[0]) {
            case "GET" -> wire.get(parts[1]);
            case "POST" -> wire.post(parts[1], parts[2]);
            case "PUT" -> wire.put(parts[1], parts[2]);
            case "MERGE" -> wire.merge(parts[1], parts[2]);
            case "JSON" -> wire.jsonPatch(parts[1], parts[2]);
            case "STRATEGIC" -> wire.strategic(parts[1], parts[2]);
            case "APPLY" -> wire.apply(parts[1], parts[2]);
            case "DELETE" -> parts.length == 2 ? wire.delete(parts[1]) : wire.delete(parts[1], parts[2]);
            default -> throw new IllegalArgumentException(request);
        };
        String body = answer.body()
                .toString()
                .replaceAll("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}", "UID")
                .replaceAll("127\\.1\\.\\d+\\.\\d+", "IP")
                .replaceAll("in record \\(\\d+\\)", "in record (N)");
        ObjectNode result = JsonMapper.shared().createObjectNode().put("code", answer.code());
        result.put(
                "warnings",
                answer.header("Warning").stream()
                        .filter(warning -> warning.contains("unknown field"))
                        .toList()
                        .toString());
        return result.set("body", mask(Wire.json(body)));
    }

    private static JsonNode mask(JsonNode node) {
        if (node instanceof ObjectNode object) {
            // Go writes null for some fields that are not set.
            object.remove(Stream.of(
                            "creationTimestamp",
                            "eventTime",
                            "lastTimestamp",
                            "lastUpdateTime",
                            "lastTransitionTime",
                            "currentMetrics")
                    .filter(name -> object.path(name).isNull())
                    .toList());
            PICKED.stream()
                    .filter(name ->
                            object.has(name) && !Wire.text(object, "/" + name).isEmpty())
                    .forEach(name -> object.put(name, "picked"));
            if (object.at("/details/causes") instanceof ArrayNode causes) {
                // The real server checks some metadata twice and says so twice, and visits fields in a random order.
                List<JsonNode> sorted = causes.valueStream()
                        .distinct()
                        .sorted(Comparator.comparing(JsonNode::toString))
                        .toList();
                causes.removeAll().addAll(sorted);
                String message = Wire.text(object, "/message");
                for (JsonNode cause : sorted) {
                    message =
                            message.replace(Wire.text(cause, "/field") + ": " + Wire.text(cause, "/message"), "CAUSE");
                }
                object.put("message", message);
            }
            if (object.get("managedFields") instanceof ArrayNode entries) {
                // Their order depends on the second in which each was written.
                ObjectNode byOwner = object.putObject("managedFields");
                entries.forEach(entry -> byOwner.set(
                        Stream.of("/manager", "/operation", "/subresource")
                                .map(part -> Wire.text(entry, part))
                                .collect(Collectors.joining(" ")),
                        entry));
            }
        }
        node.forEach(ParityTest::mask);
        return node;
    }
}
