package io.kindsmith.runtime.controller;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.internal.json.JsonTrees;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A child as it is applied. It carries a hash of itself, which shows after a restart whether the same is still wanted.
 * The stored values cannot show that, because the server and its webhooks respell, drop and change them.
 */
final class WantedChild<C extends HasMetadata> {
    static final String HASH = "kindsmith.io/applied-hash";

    private final C object;
    private final Map<String, Object> tree;
    private final Map<String, Object> secretData;
    private final String hash;

    /** Takes over {@code child}, which has its namespace and owner. */
    WantedChild(Informer<C> informer, C child) {
        tree = Trees.of(informer, child);
        tree.put("apiVersion", informer.type().apiVersion());
        tree.put("kind", informer.type().kind());
        Map<String, Object> metadata = Trees.map(tree, "metadata");
        Trees.map(metadata, "annotations").remove(HASH);
        // The server records no manager for the rest.
        metadata.keySet().retainAll(List.of("labels", "annotations", "ownerReferences", "finalizers"));

        Map<String, Object> hashed = new LinkedHashMap<>(tree);
        if (informer.type().group().isEmpty() && informer.type().kind().equals("Secret")) {
            secretData = moveStringData(tree);
            // Annotations are shown where data is hidden, and a hash would let a weak password be guessed.
            hashed.remove("stringData");
            hashed.put("data", secretData.keySet().stream().sorted().toList());
            object = informer.apiClient()
                    .kubernetesClient()
                    .getKubernetesSerialization()
                    .convertValue(tree, informer.type().javaType());
            object.setMetadata(child.getMetadata());
        } else {
            secretData = Map.of();
            object = child;
        }
        hash = hash(JsonTrees.write(Objects.requireNonNull(sorted(hashed))));
        Map<String, String> annotations = new LinkedHashMap<>(annotations(object));
        annotations.put(HASH, hash);
        object.getMetadata().setAnnotations(annotations);
    }

    /** The server stores {@code stringData} as {@code data}, and would record no manager for it there. */
    private static Map<String, Object> moveStringData(Map<String, Object> secret) {
        Map<String, Object> data = Trees.map(secret, "data");
        Trees.map(secret.remove("stringData")).forEach((key, value) -> {
            byte[] bytes = Objects.toString(value, "").getBytes(UTF_8);
            data.put(key, Base64.getEncoder().encodeToString(bytes));
        });
        if (!data.isEmpty()) {
            secret.put("data", data);
        }
        return data;
    }

    Map<String, Object> tree() {
        return tree;
    }

    /** Returns whether this is what was last applied to {@code actual}. */
    boolean wasAppliedTo(C actual) {
        return hash.equals(annotations(actual).get(HASH));
    }

    /** Returns whether {@code actual} has the values that the hash leaves out. */
    boolean hasSameSecrets(Map<String, Object> actual) {
        return Trees.map(actual, "data").entrySet().containsAll(secretData.entrySet());
    }

    /** Returns the object to apply, with these preconditions. */
    C body(@Nullable String uid, String resourceVersion) {
        ObjectMeta metadata = object.getMetadata();
        metadata.setUid(uid);
        metadata.setResourceVersion(resourceVersion);
        return object;
    }

    static Map<String, String> annotations(HasMetadata object) {
        return Objects.requireNonNullElse(object.getMetadata().getAnnotations(), Map.of());
    }

    static String hash(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }

    /** The order of {@code Map.of} differs from one JVM to the next. */
    private static @Nullable Object sorted(@Nullable Object tree) {
        if (tree instanceof Map) {
            Map<String, @Nullable Object> fields = new TreeMap<>();
            Trees.map(tree).forEach((name, value) -> fields.put(name, sorted(value)));
            return fields;
        }
        return tree instanceof List<?> items
                ? items.stream().map(WantedChild::sorted).toList()
                : tree;
    }
}
