package io.kindsmith.testkit;

import io.fabric8.kubernetes.api.model.APIResourceList;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionSpec;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersion;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.CustomResourceDefinitionContext;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts CRDs on a server, and clears their objects away between tests. */
final class CrdInstaller {
    private CrdInstaller() {}

    /** Returns whether any definition was new or different. */
    static boolean install(KubernetesClient client, List<CustomResourceDefinition> crds) {
        boolean changed = false;
        for (CustomResourceDefinition crd : crds) {
            CustomResourceDefinition old = client.resource(crd).get();
            CustomResourceDefinition stored = old == null
                    ? client.resource(crd).create()
                    : client.resource(crd).unlock().update();
            changed |= old == null || !old.getSpec().equals(stored.getSpec());
        }
        for (CustomResourceDefinition crd : crds) {
            Await.until("the CRD " + crd.getMetadata().getName() + " to be served", () -> served(client, crd));
        }
        return changed;
    }

    /**
     * A real server fills a version's watch cache on the first request for it, and meanwhile answers watches with 429.
     * An informer would back off, which on a test's stepped clock never ends.
     */
    static void awaitWatchCache(KubernetesClient client, CustomResourceDefinition crd) {
        CustomResourceDefinitionSpec spec = crd.getSpec();
        // Such a cache cannot fill until the webhook answers, and the test may not have started it.
        if (spec.getConversion() != null
                && "Webhook".equals(spec.getConversion().getStrategy())) {
            return;
        }
        for (CustomResourceDefinitionVersion version : spec.getVersions()) {
            if (version.getServed()) {
                // Only the cache answers a list with this version and a selector.
                String path = "/apis/%s/%s/%s?resourceVersion=0&fieldSelector=metadata.name%%3Dnone"
                        .formatted(
                                spec.getGroup(),
                                version.getName(),
                                spec.getNames().getPlural());
                Await.until("the watch cache of " + crd.getMetadata().getName(), () -> client.raw(path) != null);
            }
        }
    }

    /** Deletes the CRD of this name, with its objects, if it has stored a version that this one could not drop. */
    static void makeWayFor(KubernetesClient client, CustomResourceDefinition crd) {
        CustomResourceDefinition old = client.resource(crd).get();
        List<String> versions = crd.getSpec().getVersions().stream()
                .map(CustomResourceDefinitionVersion::getName)
                .toList();
        if (old != null && !versions.containsAll(old.getStatus().getStoredVersions())) {
            deleteObjects(client, old, null);
            client.resource(old).delete();
            Await.until(
                    "the CRD " + crd.getMetadata().getName() + " to be deleted",
                    () -> client.resource(crd).get() == null);
        }
    }

    private static boolean served(KubernetesClient client, CustomResourceDefinition crd) {
        var status = client.resource(crd).require().getStatus();
        // A real server writes "conditions": null until its controllers have seen the CRD.
        if (status == null || status.getConditions() == null) {
            return false;
        }
        boolean established = false;
        for (var condition : status.getConditions()) {
            if (condition.getType().equals("NamesAccepted")
                    && condition.getStatus().equals("False")) {
                throw new IllegalArgumentException("The server refuses the names of the CRD "
                        + crd.getMetadata().getName() + ": " + condition.getMessage());
            }
            established |= condition.getType().equals("Established")
                    && condition.getStatus().equals("True");
        }
        return established
                && crd.getSpec().getVersions().stream()
                        .filter(CustomResourceDefinitionVersion::getServed)
                        .allMatch(version -> discovered(client, crd.getSpec(), version.getName()));
    }

    private static boolean discovered(KubernetesClient client, CustomResourceDefinitionSpec spec, String version) {
        APIResourceList list = client.getApiResources(spec.getGroup() + "/" + version);
        return list != null
                && list.getResources().stream()
                        .anyMatch(resource ->
                                resource.getName().equals(spec.getNames().getPlural()));
    }

    /** Deletes a CRD's objects in one namespace, or everywhere for null, whatever finalizers they have. */
    static void deleteObjects(KubernetesClient client, CustomResourceDefinition crd, @Nullable String namespace) {
        // The test may have retired the version that it began with.
        CustomResourceDefinition live = client.resource(crd).get();
        if (live == null) {
            return;
        }
        live.getSpec().getVersions().removeIf(version -> !version.getServed());
        var context = CustomResourceDefinitionContext.fromCrd(
                live.getSpec().getVersions().isEmpty() ? crd : live);
        if (namespace != null && !context.isNamespaceScoped()) {
            return;
        }
        var all = client.genericKubernetesResources(context);
        var scope = namespace == null ? all.inAnyNamespace() : all.inNamespace(namespace);
        try {
            for (GenericKubernetesResource object : scope.list().getItems()) {
                var resource = all.resource(object);
                try {
                    resource.delete();
                    if (!object.getMetadata().getFinalizers().isEmpty()) {
                        resource.patch(PatchContext.of(PatchType.JSON_MERGE), "{\"metadata\":{\"finalizers\":null}}");
                    }
                } catch (KubernetesClientException e) {
                    rethrowUnlessGone(e);
                }
            }
        } catch (KubernetesClientException e) {
            rethrowUnlessGone(e);
        }
    }

    private static void rethrowUnlessGone(KubernetesClientException e) {
        if (e.getCode() != 404) {
            throw e;
        }
    }
}
