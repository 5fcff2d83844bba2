package io.kindsmith.testkit.internal.verbs;

import io.kindsmith.testkit.internal.admission.Admission;
import io.kindsmith.testkit.internal.admission.Attributes;
import io.kindsmith.testkit.internal.patch.Patches;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.storage.Registry;
import io.kindsmith.testkit.internal.storage.Stale;
import io.kindsmith.testkit.internal.storage.Store;
import io.kindsmith.testkit.internal.storage.WatchStream;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.FieldError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import io.kindsmith.testkit.internal.wire.Representation;
import io.kindsmith.testkit.internal.wire.Request;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The API server without its transport: finds what a request is for, and answers it. Safe for any thread. */
public final class Api {
    /** The verb of a write that comes from the test and not over HTTP. It is not a valid HTTP method. */
    static final String SEED = "(seed)";

    private static final Set<String> UNMODELLED_APIS =
            Set.of("authentication.k8s.io/v1", "authorization.k8s.io/v1", "events.k8s.io/v1", "autoscaling/v1");

    /** A body that is a string is sent as plain text. */
    public record Response(int code, JsonNode body, List<String> warnings) {}

    private final Registry registry = new Registry();
    private final Store store = registry.store;
    private final Reads reads = new Reads(store, registry.catalog);
    private final Deletes deletes = new Deletes(registry);
    private final GarbageCollector collector = new GarbageCollector(registry, deletes);
    private final Discovery discovery = new Discovery(registry.catalog);
    private final Authorizer authorizer;

    /** Starts with the four namespaces that every cluster has. */
    public Api(String adminToken) {
        authorizer = new Authorizer(store, adminToken);
        List.of("default", "kube-system", "kube-public", "kube-node-lease").forEach(this::seedNamespace);
    }

    /** Stores an object, given as JSON, and returns it as stored. */
    public String seed(String json, String defaultNamespace) {
        synchronized (store) {
            try {
                ObjectNode object = Json.asObject(Json.parse(json));
                String apiVersion = Json.text(object, "/apiVersion");
                String kind = Json.text(object, "/kind");
                Resource resource = registry.catalog
                        .findKind(apiVersion, kind)
                        .orElseThrow(() ->
                                ApiError.badRequest(apiVersion + " " + kind + " is not served: install its CRD first"));
                String namespace = !resource.namespaced()
                        ? ""
                        : Meta.namespace(object).isEmpty() ? defaultNamespace : Meta.namespace(object);
                if (resource.namespaced() && store.get(new Store.Key(Resource.NAMESPACES, "", namespace)) == null) {
                    seedNamespace(namespace);
                }
                Request request = new Request(
                        SEED,
                        "",
                        resource.group(),
                        resource.version(),
                        resource.plural(),
                        namespace,
                        Meta.name(object),
                        "",
                        Map.of("fieldManager", "kindsmith-testkit"),
                        Map.of(),
                        json);
                List<String> warnings = new ArrayList<>();
                Admission none = admission(resource, request, warnings).skipped();
                ObjectNode stored = Stale.retrying(() ->
                        new Writes(registry, resource, request, none, warnings).seed(reads.find(resource, request)));
                collector.run();
                return stored.toString();
            } catch (ApiError e) {
                throw new IllegalArgumentException("Cannot seed this object: " + e.getMessage(), e);
            }
        }
    }

    private void seedNamespace(String name) {
        ObjectNode namespace = Json.object().put("apiVersion", "v1").put("kind", "Namespace");
        Meta.of(namespace).put("name", name);
        seed(namespace.toString(), "");
    }

    /** Drops the change history, so that a watch from an earlier resourceVersion gets 410. */
    public void compact() {
        synchronized (store) {
            store.compact();
        }
    }

    /** From now on runs no CEL rule. */
    public void ignoreCelRules() {
        registry.ignoreCel = true;
    }

    /** Ends what goes on between requests. */
    public void close() {
        collector.close();
    }

    /** The watches that are open now. */
    public List<WatchStream> watches() {
        return List.copyOf(store.watches());
    }

    /** Checks a watch request and, if asked to, opens the watch. */
    public WatchStream watch(Request request, boolean open) {
        synchronized (store) {
            authorizer.check(request);
            WatchStream watch = reads.watch(resolve(request), request);
            if (open) {
                watch.open();
            }
            return watch;
        }
    }

    public Response handle(Request request) {
        synchronized (store) {
            authorizer.check(request);
            Representation form = Representation.of(request);
            if (request.resource().isEmpty()) {
                if (!request.verb().equals("get")) {
                    throw ApiError.methodNotAllowed();
                }
                return new Response(200, discovery.get(Request.steps(request.path())), List.of());
            }
            List<String> warnings = new ArrayList<>();
            try {
                return Stale.retrying(() -> dispatch(resolve(request), request, form, warnings));
            } catch (ApiError e) {
                e.warnings.addAll(warnings);
                throw e;
            } finally {
                collector.run();
            }
        }
    }

    private Resource resolve(Request request) {
        String apiVersion = request.group() + "/" + request.version();
        if (UNMODELLED_APIS.contains(apiVersion)) {
            throw ApiError.notModelled("the API " + apiVersion);
        }
        if (request.group().isEmpty() && request.resource().matches("bindings|componentstatuses|watch")) {
            throw ApiError.notModelled("/api/v1/" + request.resource());
        }
        Resource resource = registry.catalog
                .find(request.group(), request.version(), request.resource())
                .orElseThrow(() -> Discovery.noSuchPath(request.group()));
        if (resource.namespaced()
                ? request.namespace().isEmpty() && !request.name().isEmpty()
                : !request.namespace().isEmpty()) {
            throw Discovery.noSuchPath(request.group());
        }
        if (resource.namespaced()
                && request.namespace().isEmpty()
                && !request.verb().matches("list|watch")) {
            throw ApiError.methodNotAllowed();
        }
        String subresource = request.subresource().split("/", 2)[0];
        if (!subresource.isEmpty() && !resource.subresources().contains(subresource)) {
            throw resource.custom() ? resource.notFound(request.name()) : ApiError.noSuchPath();
        }
        if (!request.subresource().matches("|status|scale|token")) {
            throw ApiError.notModelled("the subresource " + resource.plural() + "/" + subresource);
        }
        return resource;
    }

    private Response dispatch(Resource resource, Request request, Representation form, List<String> warnings) {
        boolean named = !request.name().isEmpty();
        boolean apply = request.contentType().equals(Patches.APPLY);
        if (request.verb().equals("patch")) {
            checkPatch(resource, request, apply);
        }
        if (request.verb().matches("create|update|patch")) {
            checkWriteOptions(request);
        }
        ObjectNode live = named ? reads.find(resource, request) : null;
        Supplier<ObjectNode> existing = () -> reads.require(resource, request, live);
        Admission admission = admission(resource, request, warnings);
        boolean scale = request.subresource().equals("scale");
        Writes writes = new Writes(registry, resource, request, scale ? admission.skipped() : admission, warnings);
        String route = request.verb()
                + (named ? " object" : "")
                + (request.subresource().isEmpty() ? "" : "/" + request.subresource());
        ObjectNode body = switch (route) {
            case "list" -> reads.list(resource, request);
            case "create" -> writes.create();
            case "get object", "get object/status" -> existing.get();
            case "update object", "update object/status" -> writes.update(live);
            case "patch object", "patch object/status" -> apply ? writes.apply(live) : writes.patch(existing.get());
            case "get object/scale" -> new Scales(resource, existing.get()).get();
            case "update object/scale", "patch object/scale" ->
                new Scales(resource, existing.get()).write(request, writes, admission);
            case "create object/token" -> {
                admission.refuseIfMatched(existing.get());
                yield authorizer.issueToken(existing.get());
            }
            case "delete object" -> deletes.delete(resource, existing.get(), Deletes.options(request), admission);
            case "deletecollection" -> {
                if (resource.is("Namespace")) {
                    throw ApiError.methodNotAllowed();
                }
                yield deletes.deleteCollection(resource, request, admission);
            }
            default -> throw ApiError.methodNotAllowed();
        };
        boolean created = request.verb().equals("create") || (named && live == null);
        boolean list = route.matches("list|deletecollection");
        return new Response(created ? 201 : 200, list ? form.ofList(body) : form.ofObject(body), warnings);
    }

    private Admission admission(Resource resource, Request request, List<String> warnings) {
        ObjectNode options = Json.object();
        if (request.verb().startsWith("delete")) {
            options = Deletes.options(request);
        } else if (request.verb().matches("create|update|patch")) {
            if (request.dryRun()) {
                options.putArray("dryRun").add("All");
            }
            for (String name : List.of("fieldManager", "fieldValidation")) {
                if (!request.parameter(name).isEmpty()) {
                    options.put(name, request.parameter(name));
                }
            }
        }
        return new Admission(
                registry,
                new Attributes(
                        resource,
                        request.subresource(),
                        request.namespace(),
                        request.name(),
                        authorizer.user(request),
                        options),
                warnings);
    }

    private static void checkWriteOptions(Request request) {
        List<String> validations = List.of("", "Ignore", "Strict", "Warn");
        String validation = request.parameter("fieldValidation");
        if (!validations.contains(validation)) {
            throw ApiError.invalidOptions(
                    request.optionsKind(),
                    FieldError.unsupported("fieldValidation", StringNode.valueOf(validation), validations));
        }
        if (request.parameter("fieldManager").getBytes(StandardCharsets.UTF_8).length > 128) {
            throw ApiError.invalidOptions(
                    request.optionsKind(),
                    new FieldError("FieldValueTooLong", "fieldManager", "Too long: may not be more than 128 bytes"));
        }
    }

    private static void checkPatch(Resource resource, Request request, boolean apply) {
        Patches.checkType(resource, request.contentType());
        if (apply && request.parameter("fieldManager").isEmpty()) {
            throw ApiError.invalidOptions(
                    "PatchOptions", FieldError.required("fieldManager", "is required for apply patch"));
        }
        if (!apply && request.query().containsKey("force")) {
            throw ApiError.invalidOptions(
                    "PatchOptions", FieldError.forbidden("force", "may not be specified for non-apply patch"));
        }
    }
}
