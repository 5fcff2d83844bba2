package io.kindsmith.testkit.internal.verbs;

import io.kindsmith.testkit.internal.admission.Admission;
import io.kindsmith.testkit.internal.rules.Strategies;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.storage.Registry;
import io.kindsmith.testkit.internal.storage.Stale;
import io.kindsmith.testkit.internal.storage.Store;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.FieldError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import io.kindsmith.testkit.internal.wire.Request;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Delete and deletecollection, with preconditions, finalizers and propagation policies. */
final class Deletes {
    static final String CRD_CLEANUP = "customresourcecleanup.apiextensions.k8s.io";

    private final Registry registry;

    Deletes(Registry registry) {
        this.registry = registry;
    }

    /** The DeleteOptions of a request: its body, or if that is empty its query. */
    static ObjectNode options(Request request) {
        ObjectNode options = Json.object();
        if (!request.body().isBlank()) {
            options = Json.asObject(Json.parse(request.body()));
        } else {
            if (!request.parameter("propagationPolicy").isEmpty()) {
                options.put("propagationPolicy", request.parameter("propagationPolicy"));
            }
            if (request.query().containsKey("gracePeriodSeconds")) {
                options.put("gracePeriodSeconds", request.number("gracePeriodSeconds"));
            }
            if (request.query().containsKey("orphanDependents")) {
                options.put("orphanDependents", request.flag("orphanDependents"));
            }
            if (request.dryRun()) {
                options.putArray("dryRun").add("All");
            }
        }
        if (!Json.strings(options.path("dryRun")).stream().allMatch("All"::equals)) {
            throw ApiError.invalidOptions(
                    "DeleteOptions", FieldError.unsupported("dryRun", options.path("dryRun"), List.of("All")));
        }
        if (options.path("orphanDependents").isBoolean()) {
            String policy = Json.text(options, "/propagationPolicy");
            if (!policy.isEmpty()) {
                throw ApiError.invalidOptions(
                        "DeleteOptions",
                        FieldError.invalid(
                                "propagationPolicy",
                                policy,
                                "orphanDependents and deletionPropagation cannot be both set"));
            }
            options.put("propagationPolicy", Json.flag(options, "/orphanDependents") ? "Orphan" : "Background");
        }
        if (!Json.text(options, "/propagationPolicy").matches("|Foreground|Background|Orphan")) {
            throw ApiError.invalidOptions(
                    "DeleteOptions",
                    FieldError.unsupported(
                            "propagationPolicy",
                            options.path("propagationPolicy"),
                            List.of("Foreground", "Background", "Orphan", "nil")));
        }
        return options;
    }

    /** Returns the object as it now stands, or a Status if it is gone. */
    ObjectNode delete(Resource resource, ObjectNode live, JsonNode options, Admission admission) {
        String name = Meta.name(live);
        checkPreconditions(resource, live, options);
        if (resource.is("Namespace") && name.matches("default|kube-system|kube-public")) {
            throw ApiError.forbidden("", Resource.NAMESPACES, name, "this namespace may not be deleted");
        }
        admission.delete(live);
        ObjectNode object = live.deepCopy();
        ObjectNode metadata = Meta.of(object);
        Json.setOrRemove(
                metadata,
                "finalizers",
                Json.array(finalizers(resource, live, Json.text(options, "/propagationPolicy"))));
        long grace = gracePeriod(resource, live, options);
        if (!Meta.terminating(live) || grace < Json.number(live, "/metadata/deletionGracePeriodSeconds", 0)) {
            metadata.put("deletionTimestamp", Meta.timestamp(Instant.now().plusSeconds(grace)));
            if (resource.is("Namespace")) {
                object.withObjectProperty("status").put("phase", "Terminating");
            } else if (!resource.is("CustomResourceDefinition")) {
                metadata.put("deletionGracePeriodSeconds", grace);
                if (metadata.has("generation") && !Meta.terminating(live)) {
                    Meta.nextGeneration(object);
                }
            }
        }
        boolean held = Registry.held(resource, object);
        if (options.path("dryRun").isEmpty() && !(held && object.equals(live))) {
            object = registry.save(resource, object);
        }
        if (held || resource.is("Pod")) {
            return object;
        }
        if (Strategies.deleteReturnsObject(resource)) {
            return live;
        }
        ObjectNode status =
                Json.object().put("kind", "Status").put("apiVersion", "v1").put("status", "Success");
        status.putObject("metadata");
        return status.set(
                "details",
                ApiError.details(resource.group(), resource.plural(), name).put("uid", Meta.uid(live)));
    }

    ObjectNode deleteCollection(Resource resource, Request request, Admission admission) {
        JsonNode options = options(request);
        // With a limit, only that page is deleted.
        ObjectNode page = new Reads(registry.store, registry.catalog).list(resource, request);
        for (JsonNode item : page.path("items")) {
            var unused = Stale.retrying(() -> Optional.ofNullable(registry.store.get(Store.Key.of(resource.id(), item)))
                    .map(stored -> registry.catalog.versions(resource.id()).view(resource, stored))
                    .map(live -> delete(resource, live, options, admission)));
        }
        return page;
    }

    private static void checkPreconditions(Resource resource, ObjectNode live, JsonNode options) {
        String uid = Json.text(options, "/preconditions/uid");
        String version = Json.text(options, "/preconditions/resourceVersion");
        String why;
        if (options.at("/preconditions/uid").isString() && !uid.equals(Meta.uid(live))) {
            why = "the UID in the precondition (" + uid + ") does not match the UID in record (" + Meta.uid(live)
                    + "). The object might have been deleted and then recreated";
        } else if (options.at("/preconditions/resourceVersion").isString()
                && !version.equals(Meta.resourceVersion(live))) {
            why = "the ResourceVersion in the precondition (" + version
                    + ") does not match the ResourceVersion in record (" + Meta.resourceVersion(live)
                    + "). The object might have been modified";
        } else {
            return;
        }
        // Here, unlike elsewhere, the real server names the kind and not the resource.
        throw new ApiError(
                        409,
                        "Conflict",
                        "Operation cannot be fulfilled on " + ApiError.qualified(resource.kind(), resource.group())
                                + " " + Json.quote(Meta.name(live)) + ": " + why)
                .about(resource.group(), resource.kind(), Meta.name(live));
    }

    private static Set<String> finalizers(Resource resource, ObjectNode live, String asked) {
        Set<String> finalizers = new LinkedHashSet<>(Meta.finalizers(live));
        boolean orphansByDefault = resource.is("Job", "ReplicationController") && !finalizers.contains(Meta.FOREGROUND);
        String policy = asked.isEmpty() && orphansByDefault ? "Orphan" : asked;
        if (!policy.isEmpty() && !resource.is("Event")) {
            Map.of("Orphan", Meta.ORPHAN, "Foreground", Meta.FOREGROUND).forEach((name, finalizer) -> {
                if (policy.equals(name)) {
                    finalizers.add(finalizer);
                } else {
                    finalizers.remove(finalizer);
                }
            });
        }
        if (resource.is("CustomResourceDefinition") && !Meta.terminating(live)) {
            finalizers.add(CRD_CLEANUP);
        }
        return finalizers;
    }

    /** Only a Pod that runs on a node has a grace period. No kubelet ends it: a delete with a period of 0 does. */
    private static long gracePeriod(Resource resource, ObjectNode live, JsonNode options) {
        if (!resource.is("Pod")
                || Json.text(live, "/spec/nodeName").isEmpty()
                || Json.text(live, "/status/phase").matches("Succeeded|Failed")) {
            return 0;
        }
        return Json.number(options, "/gracePeriodSeconds", Json.number(live, "/spec/terminationGracePeriodSeconds", 0));
    }
}
