package io.kindsmith.testkit.internal.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.wire.FieldError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The validation that every object's metadata gets. */
public final class MetadataRules {
    private static final String LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    private static final String QUALIFIED = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]";
    private static final String ALPHANUMERIC =
            "must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character";

    /** A format for names, with the real server's error message. */
    record Syntax(int maxLength, Pattern pattern, String rule) {
        Syntax(int maxLength, String regex, String rule, String examples) {
            this(
                    maxLength,
                    Pattern.compile(regex),
                    rule + " (e.g. " + examples + ", regex used for validation is '" + regex + "')");
        }

        List<String> problems(String text) {
            if (text.length() > maxLength) {
                return List.of("must be no more than " + maxLength + " characters");
            }
            return pattern.matcher(text).matches() ? List.of() : List.of(rule);
        }

        void check(String field, String text, List<FieldError> errors) {
            problems(text).forEach(problem -> errors.add(FieldError.invalid(field, text, problem)));
        }
    }

    static final Syntax DNS_LABEL = new Syntax(
            63,
            LABEL,
            "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must start and end with an alphanumeric character",
            "'my-name',  or '123-abc'");
    static final Syntax LABEL_VALUE = new Syntax(
            63,
            "(" + QUALIFIED + ")?",
            "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character",
            "'MyValue',  or 'my_value',  or '12345'");
    private static final Syntax SUBDOMAIN = new Syntax(
            253,
            LABEL + "(\\." + LABEL + ")*",
            "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character",
            "'example.com'");
    private static final Syntax SERVICE_NAME = new Syntax(
            63,
            "[a-z]([-a-z0-9]*[a-z0-9])?",
            "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character",
            "'my-name',  or 'abc-123'");
    private static final Syntax NAME_PART =
            new Syntax(63, QUALIFIED, ALPHANUMERIC, "'MyName',  or 'my.name',  or '123-abc'");
    private static final Syntax PATH_SEGMENT = new Syntax(
            Integer.MAX_VALUE, Pattern.compile("(?!\\.\\.?$)[^/%]*"), "may not be '.' or '..', or contain '/' or '%'");

    private MetadataRules() {}

    public static void check(Resource resource, JsonNode old, ObjectNode object, List<FieldError> errors) {
        JsonNode metadata = object.path("metadata");
        if (Meta.name(object).isEmpty()) {
            errors.add(FieldError.required("metadata.name", "name or generateName is required"));
        } else {
            nameSyntax(resource).check("metadata.name", Meta.name(object), errors);
        }
        labels("metadata.labels", metadata.path("labels"), errors);
        long annotationBytes = 0;
        for (Map.Entry<String, JsonNode> annotation :
                metadata.path("annotations").properties()) {
            keyProblems(annotation.getKey().toLowerCase(Locale.ROOT))
                    .forEach(problem ->
                            errors.add(FieldError.invalid("metadata.annotations", annotation.getKey(), problem)));
            annotationBytes += (annotation.getKey() + Json.plain(annotation.getValue())).getBytes(UTF_8).length;
        }
        if (annotationBytes > 262_144) {
            errors.add(new FieldError(
                    "FieldValueTooLong", "metadata.annotations", "Too long: may not be more than 262144 bytes"));
        }
        owners(Meta.owners(object), errors);
        finalizers(resource, old, object, errors);
        for (String field : List.of("uid", "deletionTimestamp", "deletionGracePeriodSeconds")) {
            if (!old.isMissingNode() && !old.path("metadata").path(field).equals(metadata.path(field))) {
                errors.add(FieldError.invalid("metadata." + field, metadata.path(field), "field is immutable"));
            }
        }
    }

    static void labels(String field, JsonNode labels, List<FieldError> errors) {
        for (Map.Entry<String, JsonNode> label : labels.properties()) {
            keyProblems(label.getKey())
                    .forEach(problem -> errors.add(FieldError.invalid(field, label.getKey(), problem)));
            LABEL_VALUE.check(field, Json.plain(label.getValue()), errors);
        }
    }

    static List<String> keyProblems(String key) {
        int slash = key.indexOf('/');
        List<String> problems = new ArrayList<>();
        if (slash >= 0) {
            SUBDOMAIN.problems(key.substring(0, slash)).forEach(problem -> problems.add("prefix part " + problem));
        }
        NAME_PART.problems(key.substring(slash + 1)).forEach(problem -> problems.add("name part " + problem));
        return problems;
    }

    private static Syntax nameSyntax(Resource resource) {
        if (resource.is(
                "Role",
                "RoleBinding",
                "ClusterRole",
                "ClusterRoleBinding",
                "Event",
                "PodDisruptionBudget",
                "CertificateSigningRequest",
                "IPAddress")) {
            return PATH_SEGMENT;
        }
        return resource.is("Namespace", "StatefulSet") ? DNS_LABEL : resource.is("Service") ? SERVICE_NAME : SUBDOMAIN;
    }

    private static void owners(JsonNode owners, List<FieldError> errors) {
        String controller = null;
        for (JsonNode owner : owners) {
            for (String field : List.of("apiVersion", "kind", "name", "uid")) {
                if (Json.plain(owner.path(field)).isEmpty()) {
                    errors.add(FieldError.invalid(
                            "metadata.ownerReferences." + field,
                            "",
                            field.equals("apiVersion") ? "version must not be empty" : "must not be empty"));
                }
            }
            if (Json.text(owner, "/apiVersion").equals("v1")
                    && Json.text(owner, "/kind").equals("Event")) {
                errors.add(FieldError.invalid(
                        "metadata.ownerReferences", owner, "/v1, Kind=Event is disallowed from being an owner"));
            }
            if (Json.flag(owner, "/controller")) {
                String name = Json.text(owner, "/kind") + "/" + Json.text(owner, "/name");
                if (controller == null) {
                    controller = name;
                } else {
                    errors.add(FieldError.invalid(
                            "metadata.ownerReferences",
                            owners,
                            "Only one reference can have Controller set to true. Found \"true\" in references for "
                                    + controller + " and " + name));
                }
            }
        }
    }

    private static void finalizers(Resource resource, JsonNode old, ObjectNode object, List<FieldError> errors) {
        List<String> finalizers = Meta.finalizers(object);
        for (int i = 0; i < finalizers.size(); i++) {
            String finalizer = finalizers.get(i);
            keyProblems(finalizer)
                    .forEach(problem -> errors.add(FieldError.invalid("metadata.finalizers", finalizer, problem)));
            if (!resource.custom()
                    && resource.group().matches("|apps|batch")
                    && !finalizer.matches(".*/.*|kubernetes|orphan|foregroundDeletion")) {
                errors.add(FieldError.invalid(
                        "metadata.finalizers[" + i + "]",
                        finalizer,
                        "name is neither a standard finalizer name nor is it fully qualified"));
            }
        }
        if (finalizers.contains(Meta.ORPHAN) && finalizers.contains(Meta.FOREGROUND)) {
            errors.add(FieldError.invalid(
                    "metadata.finalizers",
                    Json.array(finalizers),
                    "finalizer orphan and foregroundDeletion cannot be both set"));
        }
        List<String> added = finalizers.stream()
                .filter(finalizer -> !Meta.finalizers(old).contains(finalizer))
                .sorted()
                .map(Json::quote)
                .toList();
        if (Meta.terminating(old) && !added.isEmpty()) {
            errors.add(FieldError.forbidden(
                    "metadata.finalizers",
                    "no new finalizers can be added if the object is being deleted, found new finalizers []string{"
                            + String.join(", ", added) + "}"));
        }
    }
}
