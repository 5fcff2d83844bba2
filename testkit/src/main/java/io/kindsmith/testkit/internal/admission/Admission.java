package io.kindsmith.testkit.internal.admission;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.testkit.internal.patch.Patches;
import io.kindsmith.testkit.internal.schema.Normalizer;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.storage.Registry;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes one write past the admission webhooks. {@code old} is a missing node for a create. */
public final class Admission {
    private static final String GROUP = "admissionregistration.k8s.io";

    private final Registry registry;
    private final Attributes attributes;
    private final List<String> warnings;
    private final Matching matching;
    private final List<JsonNode> mutating;
    private final List<JsonNode> validating;

    /** Uses the webhooks that are configured now. They never see writes to their own configuration. */
    public Admission(Registry registry, Attributes attributes, List<String> warnings) {
        this(registry, attributes, warnings, !attributes.resource().group().equals(GROUP));
    }

    private Admission(Registry registry, Attributes attributes, List<String> warnings, boolean enabled) {
        this.registry = registry;
        this.attributes = attributes;
        this.warnings = warnings;
        matching = new Matching(registry, attributes);
        mutating = enabled ? webhooks(registry, "mutatingwebhookconfigurations") : List.of();
        validating = enabled ? webhooks(registry, "validatingwebhookconfigurations") : List.of();
    }

    /** In the order of their configurations' names. */
    private static List<JsonNode> webhooks(Registry registry, String plural) {
        return registry.store.all(plural + "." + GROUP).values().stream()
                .flatMap(configuration -> configuration.path("webhooks").valueStream())
                .toList();
    }

    /** The same write, with no webhook called. */
    public Admission skipped() {
        return new Admission(registry, attributes, warnings, false);
    }

    /** Returns the object as the mutating webhooks leave it. It may be the same tree. */
    public ObjectNode mutate(JsonNode old, ObjectNode object) {
        return Json.asObject(mutate(new Change(old, object)).object());
    }

    /** Returns if every validating webhook allows the write. */
    public void validate(JsonNode old, ObjectNode object) {
        validate(new Change(old, object));
    }

    /** Returns if every webhook allows the delete. */
    public void delete(ObjectNode old) {
        validate(mutate(new Change(old, MissingNode.getInstance())));
    }

    /** For a write whose review this server cannot make. */
    public void refuseIfMatched(ObjectNode object) {
        Change change = new Change(MissingNode.getInstance(), object);
        for (List<JsonNode> webhooks : List.of(mutating, validating)) {
            if (webhooks.stream()
                    .anyMatch(webhook -> matching.match(webhook, change).isPresent())) {
                throw ApiError.notModelled(
                        "webhooks for " + attributes.resource().plural() + "/" + attributes.subresource());
            }
        }
    }

    /** A webhook that asks for it is called once more if a later one has changed the object. */
    private Change mutate(Change sent) {
        Change change = sent;
        Set<Integer> upToDate = new HashSet<>();
        Set<Integer> outdated = new HashSet<>();
        for (boolean again : List.of(false, true)) {
            for (int i = 0; i < mutating.size(); i++) {
                JsonNode webhook = mutating.get(i);
                Optional<Resource> version =
                        again && !outdated.contains(i) ? Optional.empty() : matching.match(webhook, change);
                if (version.isEmpty()) {
                    continue;
                }
                Change next = callMutating(webhook, version.get(), change);
                if (!next.equals(change)) {
                    outdated.addAll(upToDate);
                    upToDate.clear();
                }
                if (Json.text(webhook, "/reinvocationPolicy").equals("IfNeeded")) {
                    upToDate.add(i);
                }
                change = next;
            }
        }
        return change;
    }

    private Change callMutating(JsonNode webhook, Resource version, Change change) {
        Change shown = in(version, change);
        String encoded = new AdmissionCall(webhook, attributes, version, shown).send(registry.webhooks, true, warnings);
        JsonNode patched;
        try {
            JsonNode patch = Json.parse(new String(Base64.getDecoder().decode(encoded), UTF_8));
            if (patch.isEmpty()) {
                return change;
            }
            if (!(shown.object() instanceof ObjectNode object)) {
                throw new IllegalArgumentException("admission webhook " + webhook.path("name")
                        + " attempted to modify the object, which is not supported for this operation");
            }
            patched = decode(version, Patches.jsonPatch(object, patch));
        } catch (RuntimeException e) {
            throw ApiError.internal(String.valueOf(e.getMessage()));
        }
        return new Change(change.old(), in(attributes.resource(), patched));
    }

    private ObjectNode decode(Resource version, ObjectNode patched) {
        if (!attributes.subresource().equals("scale")) {
            Normalizer.normalize(version, patched);
        }
        return patched;
    }

    /** All are called, even after a refusal, as the real server calls them at once. */
    private void validate(Change change) {
        List<ApiError> refusals = new ArrayList<>();
        for (JsonNode webhook : validating) {
            matching.match(webhook, change).ifPresent(version -> {
                try {
                    var unused = new AdmissionCall(webhook, attributes, version, in(version, change))
                            .send(registry.webhooks, false, warnings);
                } catch (ApiError e) {
                    refusals.add(e);
                }
            });
        }
        if (!refusals.isEmpty()) {
            throw refusals.get(0);
        }
    }

    private Change in(Resource version, Change change) {
        return new Change(in(version, change.old()), in(version, change.object()));
    }

    /** A Scale is the same in every version. */
    private JsonNode in(Resource version, JsonNode value) {
        if (!(value instanceof ObjectNode object) || attributes.subresource().equals("scale")) {
            return value;
        }
        try {
            return registry.catalog.versions(version.id()).convert(object, version.apiVersion());
        } catch (ApiError e) {
            throw e.code == 500 ? ApiError.internal(String.valueOf(e.getMessage())) : e;
        }
    }
}
