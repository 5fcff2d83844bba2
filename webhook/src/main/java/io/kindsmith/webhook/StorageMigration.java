package io.kindsmith.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.APIResourceList;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersion;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ApiException;
import io.kindsmith.runtime.client.ListOptions;
import io.kindsmith.runtime.client.NotFoundException;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.controller.Retry;
import io.kindsmith.runtime.internal.json.JsonTrees;
import io.kindsmith.runtime.time.Clock;
import io.kindsmith.webhook.internal.conversion.Crd;
import io.kindsmith.webhook.internal.conversion.ManagedFields;
import io.kindsmith.webhook.internal.tree.Trees;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has the API server store every object of a kind in its storage version, and then drops the other versions from the
 * CRD's {@code status.storedVersions}, so that they can be removed from the CRD.
 *
 * <pre>{@code
 * manager.add("migration", Stage.LEADER, () -> StorageMigration.run(manager.apiClient(), CheeseClient.TYPE));
 * }</pre>
 *
 * <p>It needs the rights to get the CRD and patch its status, and to get, list and patch the kind in all namespaces.
 */
public final class StorageMigration {
    private static final Logger log = LoggerFactory.getLogger(StorageMigration.class);
    private static final ResourceType<CustomResourceDefinition> CRD = ResourceType.of(CustomResourceDefinition.class);
    private static final int PAGE = 500;
    private static final Duration SWITCH_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration POLL = Duration.ofMillis(100);

    private final ApiClient client;
    private final ResourceType<?> type;
    private final String crdName;

    /** An object need not fit its class to be migrated. */
    private final ResourceType<GenericKubernetesResource> untyped;

    private StorageMigration(ApiClient client, ResourceType<?> type) {
        this.client = client;
        this.type = type;
        crdName = Crd.nameOf(type);
        untyped = ResourceType.builder(GenericKubernetesResource.class)
                .apiVersion(type.apiVersion())
                .kind(type.kind())
                .plural(type.plural())
                .namespaced(type.namespaced())
                .build();
    }

    /**
     * Migrates a kind, while others may go on using it. No spec, status or generation changes. Entries of {@code
     * managedFields} move from the versions that are no longer served to this one.
     *
     * @param type the storage version
     * @return how many objects were written, which is none if the CRD shows that there is nothing to do
     * @throws MigrationException if the CRD has another storage version, or a request fails. If the server refuses to
     *     write an object, the others are written all the same.
     */
    public static int run(ApiClient client, ResourceType<?> type) throws InterruptedException {
        try {
            return new StorageMigration(client, type).run();
        } catch (MigrationException e) {
            throw e;
        } catch (KubernetesClientException e) {
            throw new MigrationException("cannot migrate " + Crd.nameOf(type) + ": " + e.getMessage(), e);
        }
    }

    private int run() throws InterruptedException {
        CustomResourceDefinition crd = client.resource(CRD).get(crdName);
        List<CustomResourceDefinitionVersion> versions = crd.getSpec().getVersions();
        if (versions.stream().noneMatch(it -> it.getStorage() && it.getName().equals(type.version()))) {
            throw new MigrationException(
                    type.version() + " is not the storage version of " + crdName + ": apply the new CRD first", null);
        }
        Set<String> served = versions.stream()
                .filter(CustomResourceDefinitionVersion::getServed)
                .map(version -> type.group() + "/" + version.getName())
                .collect(Collectors.toSet());
        boolean storedInOthers = !crd.getStatus().getStoredVersions().equals(List.of(type.version()));
        if (!storedInOthers && served.size() == versions.size()) {
            return 0;
        }
        awaitNewStorage();
        int written = rewrite(list(storedInOthers, served), served);
        if (storedInOthers) {
            trim(crd);
        }
        log.info("Rewrote {} objects; {} are now stored only as {}", written, crdName, type.version());
        return written;
    }

    /** The server goes on storing the old version for a moment after the CRD has changed. Discovery tells. */
    private void awaitNewStorage() throws InterruptedException {
        String wanted = storageVersionHash();
        Clock clock = client.clock();
        long deadline = clock.deadlineAfter(SWITCH_TIMEOUT);
        while (!isStorage(client.kubernetesClient().getApiResources(type.apiVersion()), wanted)) {
            if (clock.nanoTime() - deadline >= 0) {
                throw new MigrationException("the API server does not store " + type + " yet", null);
            }
            clock.sleep(POLL);
        }
    }

    private boolean isStorage(@Nullable APIResourceList discovery, String hash) {
        return discovery != null
                && discovery.getResources().stream()
                        .anyMatch(resource -> resource.getName().equals(type.plural())
                                && Objects.requireNonNullElse(resource.getStorageVersionHash(), hash)
                                        .equals(hash));
    }

    private String storageVersionHash() {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256")
                    .digest((type.apiVersion() + "/" + type.kind()).getBytes(UTF_8));
            return Base64.getEncoder().encodeToString(Arrays.copyOf(hash, 8));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }

    /** All pages are read before the first write, so that a slow migration cannot outlast its continue token. */
    private List<ObjectKey> list(boolean all, Set<String> served) {
        List<ObjectKey> keys = new ArrayList<>();
        ListOptions page = ListOptions.defaults().limit(PAGE);
        while (true) {
            String next = client.resource(untyped)
                    .listEach(page, object -> {
                        if (all || ManagedFields.usesOtherThan(served, managedFields(object))) {
                            keys.add(ObjectKey.of(object));
                        }
                    })
                    .getContinue();
            if (next == null || next.isEmpty()) {
                return keys;
            }
            page = page.continueToken(next);
        }
    }

    private int rewrite(List<ObjectKey> keys, Set<String> served) throws InterruptedException {
        Map<ObjectKey, ApiException> failures = new LinkedHashMap<>();
        int written = 0;
        for (ObjectKey key : keys) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            try {
                rewrite(key, served);
                written++;
            } catch (NotFoundException e) {
                log.debug("{} was deleted meanwhile", key);
            } catch (ApiException e) {
                log.warn("Cannot rewrite {} {}: {}", type.kind(), key, e.getMessage());
                failures.put(key, e);
            }
        }
        if (!failures.isEmpty()) {
            Map.Entry<ObjectKey, ApiException> first =
                    failures.entrySet().iterator().next();
            throw new MigrationException(
                    "cannot rewrite " + failures.size() + " of " + keys.size() + " " + crdName + ", first "
                            + first.getKey() + ": " + first.getValue().getMessage(),
                    first.getValue());
        }
        return written;
    }

    /** An empty patch cannot conflict or drop a field, and the server writes what it would now encode differently. */
    private void rewrite(ObjectKey key, Set<String> served) {
        ResourceClient<GenericKubernetesResource> objects = client.resource(untyped, key.namespace());
        if (ManagedFields.usesOtherThan(served, managedFields(objects.patch(key.name(), Patch.merge("{}"))))) {
            Retry.onConflict(client.clock(), () -> {
                GenericKubernetesResource object = objects.get(key.name());
                Object metadata = Map.of(
                        "resourceVersion", object.getMetadata().getResourceVersion(),
                        "managedFields", ManagedFields.moved(managedFields(object), served, type.apiVersion()));
                return objects.patch(key.name(), Patch.merge(Trees.write(Map.of("metadata", metadata))));
            });
        }
    }

    private static List<Object> managedFields(GenericKubernetesResource object) {
        return Trees.items(Trees.at(Trees.parse(JsonTrees.write(object.getMetadata())), "managedFields"));
    }

    /** If the CRD's spec has changed, objects may have been stored in another version again. */
    private void trim(CustomResourceDefinition before) {
        Retry.onConflict(client.clock(), () -> {
            CustomResourceDefinition now = client.resource(CRD).get(crdName);
            if (!now.getMetadata().getUid().equals(before.getMetadata().getUid())
                    || !now.getMetadata()
                            .getGeneration()
                            .equals(before.getMetadata().getGeneration())) {
                throw new MigrationException(crdName + " changed during the migration: run it again", null);
            }
            Map<String, Object> patch = Map.of(
                    "metadata", Map.of("resourceVersion", now.getMetadata().getResourceVersion()),
                    "status", Map.of("storedVersions", List.of(type.version())));
            return client.resource(CRD).patchStatus(crdName, Patch.merge(patch));
        });
    }
}
