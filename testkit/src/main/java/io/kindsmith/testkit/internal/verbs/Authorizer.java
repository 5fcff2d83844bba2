package io.kindsmith.testkit.internal.verbs;

import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.storage.Store;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import io.kindsmith.testkit.internal.wire.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Bearer tokens, and RBAC for service accounts. A request with no token has the administrator's rights. */
final class Authorizer {
    private static final String RBAC = ".rbac.authorization.k8s.io";
    private static final JsonNode EVERYTHING =
            Json.parse("[{\"apiGroups\":[\"*\"],\"resources\":[\"*\"],\"verbs\":[\"*\"]}]");

    /** As the kit's real control plane knows its administrator. */
    static final JsonNode ADMIN = userInfo("admin", "admin", List.of("system:masters", "system:authenticated"));

    private record Account(Store.Key key, String uid) {
        List<String> groups() {
            return List.of(
                    "system:serviceaccounts", "system:serviceaccounts:" + key.namespace(), "system:authenticated");
        }

        String user() {
            return "system:serviceaccount:" + key.namespace() + ":" + key.name();
        }
    }

    private final Store store;
    private final String adminToken;
    private final Map<String, Account> accounts = new HashMap<>();

    Authorizer(Store store, String adminToken) {
        this.store = store;
        this.adminToken = adminToken;
    }

    ObjectNode issueToken(ObjectNode serviceAccount) {
        String token = UUID.randomUUID().toString();
        accounts.put(token, new Account(Store.Key.of("serviceaccounts", serviceAccount), Meta.uid(serviceAccount)));
        ObjectNode answer =
                Json.object().put("apiVersion", "authentication.k8s.io/v1").put("kind", "TokenRequest");
        answer.putObject("status").put("token", token);
        return answer;
    }

    /** The UserInfo of a request that has passed {@link #check}. */
    JsonNode user(Request request) {
        Account account = accounts.get(token(request));
        return account == null ? ADMIN : userInfo(account.user(), account.uid(), account.groups());
    }

    private static JsonNode userInfo(String name, String uid, List<String> groups) {
        return Json.object().put("username", name).put("uid", uid).set("groups", Json.array(groups));
    }

    private static String token(Request request) {
        return request.header("authorization").replaceFirst("^Bearer ", "");
    }

    void check(Request request) {
        String token = token(request);
        if (!request.header("impersonate-user").isEmpty()) {
            throw ApiError.notModelled("impersonation");
        }
        if (token.isEmpty() || token.equals(adminToken)) {
            return;
        }
        Account account = accounts.get(token);
        ObjectNode stored = account == null ? null : store.get(account.key());
        if (account == null || stored == null || !Meta.uid(stored).equals(account.uid())) {
            throw new ApiError(401, "Unauthorized", "Unauthorized");
        }
        if (request.resource().isEmpty()) {
            return;
        }
        String resource = request.resource() + (request.subresource().isEmpty() ? "" : "/" + request.subresource());
        String name =
                request.name().isEmpty() && request.parameter("fieldSelector").matches("metadata\\.name==?[^,]*")
                        ? request.parameter("fieldSelector").replaceFirst(".*=", "")
                        : request.name();
        String namespace = request.resource().equals(Resource.NAMESPACES) ? request.name() : request.namespace();
        boolean allowed = Stream.concat(
                        store.all("clusterrolebindings" + RBAC).values().stream(),
                        store.all("rolebindings" + RBAC).values().stream()
                                .filter(binding -> Meta.namespace(binding).equals(namespace)))
                .filter(binding -> binding.path("subjects")
                        .valueStream()
                        .anyMatch(subject -> names(subject, Meta.namespace(binding), account)))
                .flatMap(binding -> rules(binding).valueStream())
                .anyMatch(rule -> lists(rule, "verbs", request.verb())
                        && lists(rule, "apiGroups", request.group())
                        && (lists(rule, "resources", resource)
                                || lists(rule, "resources", "*/" + request.subresource()))
                        && (!rule.has("resourceNames")
                                || Json.strings(rule.get("resourceNames")).contains(name)));
        if (!allowed) {
            throw ApiError.forbidden(
                    request.group(),
                    request.resource(),
                    name,
                    "User \"%s\" cannot %s resource \"%s\" in API group \"%s\" %s"
                            .formatted(
                                    account.user(),
                                    request.verb(),
                                    resource,
                                    request.group(),
                                    namespace.isEmpty()
                                            ? "at the cluster scope"
                                            : "in the namespace \"" + namespace + "\""));
        }
    }

    private static boolean names(JsonNode subject, String bindingNamespace, Account account) {
        String name = Json.text(subject, "/name");
        return switch (Json.text(subject, "/kind")) {
            case "User" -> name.equals(account.user());
            case "Group" -> account.groups().contains(name);
            default ->
                name.equals(account.key().name())
                        && account.key()
                                .namespace()
                                .equals(subject.has("namespace") ? Json.text(subject, "/namespace") : bindingNamespace);
        };
    }

    private JsonNode rules(JsonNode binding) {
        String name = Json.text(binding, "/roleRef/name");
        boolean cluster = Json.text(binding, "/roleRef/kind").equals("ClusterRole");
        ObjectNode role = store.get(new Store.Key(
                (cluster ? "clusterroles" : "roles") + RBAC, cluster ? "" : Meta.namespace(binding), name));
        if (role != null) {
            return role.path("rules");
        }
        if (cluster && name.matches("admin|edit|view|system:.*")) {
            throw ApiError.notModelled("the default ClusterRole " + name);
        }
        return cluster && name.equals("cluster-admin") ? EVERYTHING : MissingNode.getInstance();
    }

    private static boolean lists(JsonNode rule, String field, String value) {
        List<String> values = Json.strings(rule.path(field));
        return values.contains(value) || values.contains("*");
    }
}
