package io.kindsmith.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.yaml.internal.DocumentException;
import io.kindsmith.yaml.internal.Documents;
import io.kindsmith.yaml.internal.Node;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The kinds behind a generated {@code Scheme}. Thread-safe. */
public final class TypeRegistry {
    private final List<ResourceType<?>> kinds;

    private TypeRegistry(List<ResourceType<?>> kinds) {
        this.kinds = kinds;
    }

    /** Returns a registry of these kinds. */
    public static TypeRegistry of(ResourceType<?>... kinds) {
        return new TypeRegistry(List.of(kinds));
    }

    /** Returns every kind. */
    public List<ResourceType<?>> kinds() {
        return kinds;
    }

    /** Finds a kind as an object names it. */
    public Optional<ResourceType<?>> findKind(String apiVersion, String kind) {
        return kinds.stream()
                .filter(type -> type.kind().equals(kind) && type.apiVersion().equals(apiVersion))
                .findFirst();
    }

    /** Finds a kind as a URL names it. The core group is an empty string. */
    public Optional<ResourceType<?>> findResource(String group, String version, String plural) {
        return kinds.stream()
                .filter(type -> type.plural().equals(plural)
                        && type.group().equals(group)
                        && type.version().equals(version))
                .findFirst();
    }

    /** As {@link #decode(InputStream)}, from text. */
    public List<HasMetadata> decode(String text) {
        return decode(new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    /**
     * Reads YAML or JSON documents as kubectl does, in order, with lists unpacked and empty documents skipped. A kind
     * that is not in this registry becomes the class that fabric8 knows for it, or else a
     * {@link GenericKubernetesResource}. The stream stays open.
     *
     * @throws IllegalArgumentException naming the document, if one is malformed or does not fit its class
     */
    public List<HasMetadata> decode(InputStream input) {
        List<Node> documents = new ArrayList<>();
        try {
            Documents.read("", input.readAllBytes(), Documents.MAX_NESTING, documents);
        } catch (IOException | DocumentException e) {
            throw inDocument(documents.size(), e);
        }
        List<HasMetadata> objects = new ArrayList<>();
        for (int i = 0; i < documents.size(); i++) {
            try {
                add(documents.get(i).toUntyped(), objects);
            } catch (DecodeException | IllegalArgumentException e) {
                throw inDocument(i, e);
            }
        }
        return objects;
    }

    private static IllegalArgumentException inDocument(int index, Exception cause) {
        return new IllegalArgumentException("Document " + (index + 1) + ": " + cause.getMessage(), cause);
    }

    private void add(@Nullable Object document, List<HasMetadata> objects) {
        if (document == null) {
            return;
        }
        if (!(document instanceof Map<?, ?> fields
                && fields.get("apiVersion") instanceof String apiVersion
                && fields.get("kind") instanceof String kind)) {
            throw new IllegalArgumentException("not a Kubernetes object: it needs an apiVersion and a kind");
        }
        Optional<ResourceType<?>> known = findKind(apiVersion, kind);
        if (known.isEmpty() && kind.endsWith("List") && fields.get("items") instanceof List<?> items) {
            items.forEach(item -> add(item, objects));
            return;
        }
        Class<? extends HasMetadata> type = known.isPresent() ? known.get().javaType() : fabric8Class(apiVersion, kind);
        objects.add(Codec.standard().convert(fields, type));
    }

    private static Class<? extends HasMetadata> fabric8Class(String apiVersion, String kind) {
        Class<?> type = Codec.standard().serialization().getRegisteredKubernetesResource(apiVersion, kind);
        return type != null && HasMetadata.class.isAssignableFrom(type)
                ? type.asSubclass(HasMetadata.class)
                : GenericKubernetesResource.class;
    }
}
