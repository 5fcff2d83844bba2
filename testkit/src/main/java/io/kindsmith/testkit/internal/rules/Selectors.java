package io.kindsmith.testkit.internal.rules;

import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Request;
import io.kindsmith.validation.internal.text.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Label and field selectors, as tests on whole objects. */
public final class Selectors {
    private static final String WORD = "[^\\s,()=!<>]";
    private static final Pattern TERM = Pattern.compile(
            "\\G\\s*(?:!\\s*(?<absent>W+)|(?<key>W+)(?:\\s*(?<op>==|!=|=|<|>)\\s*(?<value>W*)|\\s+(?<set>in|notin)\\s*\\((?<values>[^()]*)\\))?)\\s*(?:,(?!\\s*$)|$)"
                    .replace("W", WORD));
    private static final Pattern UP_TO_COMMA = Pattern.compile("(?:[^\\\\,]|\\\\.?)++");
    private static final Pattern FIELD_TERM = Pattern.compile("(.*?)(!=|==|=)((?:[^\\\\,=]|\\\\[\\\\,=])*+)");
    private static final Map<String, List<String>> FIELDS = Map.of(
            "Pod",
                    List.of(
                            "spec.nodeName",
                            "spec.restartPolicy",
                            "spec.schedulerName",
                            "spec.serviceAccountName",
                            "spec.hostNetwork",
                            "status.phase",
                            "status.podIP",
                            "status.nominatedNodeName"),
            "Event",
                    List.of(
                            "involvedObject.kind",
                            "involvedObject.namespace",
                            "involvedObject.name",
                            "involvedObject.uid",
                            "involvedObject.apiVersion",
                            "involvedObject.resourceVersion",
                            "involvedObject.fieldPath",
                            "reason",
                            "reportingComponent",
                            "source",
                            "type"),
            "Secret", List.of("type"),
            "Service", List.of("spec.clusterIP", "spec.type"),
            "Namespace", List.of("status.phase"),
            "Node", List.of("spec.unschedulable"),
            "Job", List.of("status.successful"),
            "ReplicationController", List.of("status.replicas"),
            "CertificateSigningRequest", List.of("spec.signerName"));

    private Selectors() {}

    /** Both selectors of a list or watch. */
    public static Predicate<JsonNode> of(Resource resource, Request request) {
        return labels(request.parameter("labelSelector")).and(fields(resource, request.parameter("fieldSelector")));
    }

    /** Whether a LabelSelector selects an object. */
    public static boolean matches(JsonNode selector, JsonNode object) {
        return labels(print(selector)).test(object);
    }

    static Predicate<JsonNode> labels(String selector) {
        List<Predicate<JsonNode>> terms = new ArrayList<>();
        Matcher term = TERM.matcher(selector);
        for (int end = 0; !selector.substring(end).isBlank(); end = term.end()) {
            if (!term.find()) {
                throw unparsable(Json.quote(selector.substring(end)) + " is not a label requirement");
            }
            terms.add(requirement(term));
        }
        return object -> terms.stream()
                .allMatch(each -> each.test(object.path("metadata").path("labels")));
    }

    private static Predicate<JsonNode> requirement(Matcher term) {
        boolean absent = term.group("absent") != null;
        String key = term.group(absent ? "absent" : "key");
        String operator = term.group("op") != null ? term.group("op") : term.group("set");
        if (!Names.qualifiedNameProblems(key).isEmpty()) {
            throw unparsable("key " + Json.quote(key) + ": "
                    + Names.qualifiedNameProblems(key).get(0));
        }
        if (operator == null) {
            return labels -> labels.has(key) != absent;
        }
        List<String> values = Stream.of(term.group(term.group("op") != null ? "value" : "values")
                        .split(",", -1))
                .map(String::strip)
                .toList();
        for (String value : values) {
            for (String problem : Names.LABEL_VALUE.problems(value)) {
                throw unparsable("value " + Json.quote(value) + ": " + problem);
            }
        }
        if (operator.equals("<") || operator.equals(">")) {
            if (!values.get(0).matches("\\d{1,18}")) {
                throw unparsable("for 'Gt', 'Lt' operators, the value must be an integer");
            }
            return labels -> {
                String label = Json.plain(labels.path(key));
                return label.matches("\\d{1,18}")
                        && Long.signum(Long.parseLong(label) - Long.parseLong(values.get(0)))
                                == (operator.equals("<") ? -1 : 1);
            };
        }
        boolean negated = operator.equals("!=") || operator.equals("notin");
        return labels -> (labels.has(key) && values.contains(Json.plain(labels.get(key)))) != negated;
    }

    private static ApiError unparsable(String why) {
        return ApiError.badRequest("unable to parse requirement: " + why);
    }

    /** The text of a LabelSelector. */
    public static String print(JsonNode selector) {
        List<String> terms = new ArrayList<>();
        selector.path("matchLabels")
                .properties()
                .forEach(label -> terms.add(label.getKey() + "=" + Json.plain(label.getValue())));
        for (JsonNode expression : selector.path("matchExpressions")) {
            String key = Json.text(expression, "/key");
            String operator = Json.text(expression, "/operator");
            terms.add(
                    switch (operator) {
                        case "Exists" -> key;
                        case "DoesNotExist" -> "!" + key;
                        default ->
                            key + " " + operator.toLowerCase(Locale.ROOT) + " ("
                                    + String.join(",", new TreeSet<>(Json.strings(expression.path("values")))) + ")";
                    });
        }
        terms.sort(Comparator.comparing(term -> term.replaceAll("^!|[ =].*", "")));
        return String.join(",", terms);
    }

    private static Predicate<JsonNode> fields(Resource resource, String selector) {
        Predicate<JsonNode> all = object -> true;
        for (String text :
                UP_TO_COMMA.matcher(selector).results().map(MatchResult::group).toList()) {
            Matcher term = FIELD_TERM.matcher(text);
            if (!term.matches()) {
                throw ApiError.badRequest("invalid selector: '" + selector + "'; can't understand '" + text + "'");
            }
            Function<JsonNode, String> field = field(resource, term.group(1));
            String value = term.group(3).replaceAll("\\\\(.)", "$1");
            boolean negated = term.group(2).equals("!=");
            all = all.and(object -> field.apply(object).equals(value) != negated);
        }
        return all;
    }

    private static Function<JsonNode, String> field(Resource resource, String name) {
        boolean selectable = resource.custom()
                ? resource.versionDefinition()
                        .path("selectableFields")
                        .findValuesAsString("jsonPath")
                        .contains("." + name)
                : FIELDS.getOrDefault(resource.kind(), List.of()).contains(name);
        if (!selectable
                && !name.equals("metadata.name")
                && !(name.equals("metadata.namespace") && (resource.namespaced() || !resource.custom()))) {
            throw ApiError.badRequest(
                    resource.custom() || FIELDS.containsKey(resource.kind())
                            ? "field label not supported: " + name
                            : Json.quote(name)
                                    + " is not a known field selector: only \"metadata.name\", \"metadata.namespace\"");
        }
        return switch (resource.custom() ? "" : name) {
            case "source" ->
                object -> Json.text(
                        object,
                        object.at("/source/component").isMissingNode() ? "/reportingComponent" : "/source/component");
            case "status.successful" -> object -> Long.toString(Json.number(object, "/status/succeeded", 0));
            case "spec.hostNetwork", "spec.unschedulable" ->
                object -> Boolean.toString(Json.flag(object, Json.pointer(name)));
            default -> object -> Json.plain(object.at(Json.pointer(name)));
        };
    }
}
