package io.kindsmith.validation;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kindsmith.validation.internal.VersionSchema;
import io.kindsmith.validation.internal.schema.ObjectMetas;
import io.kindsmith.validation.internal.schema.Trees;
import io.kindsmith.validation.internal.text.GoText;
import io.kindsmith.validation.internal.text.Names;
import io.kindsmith.yaml.internal.Documents;
import io.kindsmith.yaml.internal.PackagedCrds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Judges the objects of one CRD as the API server of Kubernetes 1.34 would: by its schema and its CEL rules, after
 * dropping unknown fields and filling in defaults. An object is judged by the version that its {@code apiVersion} names.
 *
 * <pre>{@code
 * CrdValidator validator = CrdValidator.of(Widget.class);
 * List<Violation> violations = validator.validate(widget);
 * }</pre>
 *
 * <p>A validator compiles its rules when it is made, so keep it. It is thread-safe, and never changes an object that it
 * is given. Each method throws {@link IllegalArgumentException} for an object of another kind, or of a version that the
 * CRD does not have.
 */
public final class CrdValidator {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    private final String name;
    private final String kind;
    /** By apiVersion. */
    private final Map<String, VersionSchema> versions = new LinkedHashMap<>();

    private CrdValidator(Map<String, @Nullable Object> crd) {
        Object spec = crd.get("spec");
        String group = Trees.text(spec, "group");
        kind = Trees.text(Trees.get(spec, "names"), "kind");
        name = kind + "." + group;
        if (group.isEmpty() || kind.isEmpty() || Trees.list(spec, "versions").isEmpty()) {
            throw new IllegalArgumentException("A CRD needs spec.group, spec.names.kind and spec.versions");
        }
        List<String> problems = new ArrayList<>();
        for (Object version : Trees.list(spec, "versions")) {
            VersionSchema schema = new VersionSchema(version);
            schema.problems().forEach(problem -> problems.add(Trees.text(version, "name") + ": " + problem));
            versions.put(group + "/" + Trees.text(version, "name"), schema);
        }
        if (!problems.isEmpty()) {
            throw new IllegalArgumentException(
                    "The CRD of " + name + " cannot be used:\n  " + String.join("\n  ", problems));
        }
    }

    /**
     * Returns a validator for the objects of a CRD.
     *
     * @throws IllegalArgumentException naming every rule and pattern that does not compile, such as a rule that calls an
     *     unknown function
     */
    public static CrdValidator of(CustomResourceDefinition crd) {
        return new CrdValidator(tree(crd));
    }

    /**
     * Returns a validator for a kind whose CRD is {@code META-INF/fabric8/PLURAL.GROUP-v1.yml} on its class path, where
     * Kindsmith's plugin and fabric8's CRD generator put it.
     *
     * @throws IllegalArgumentException if there is no such file, or as {@link #of(CustomResourceDefinition)} does
     */
    public static CrdValidator of(Class<? extends HasMetadata> type) {
        String group = HasMetadata.getGroup(type);
        if (group == null || !group.contains(".")) {
            throw new IllegalArgumentException(
                    type.getName() + " is no custom resource: it needs a @Group with a dot in it");
        }
        String name = HasMetadata.getFullResourceName(type);
        return PackagedCrds.read(type.getClassLoader(), name)
                .map(crd -> new CrdValidator(Trees.copyOf(crd.toJava())))
                .orElseThrow(() -> new IllegalArgumentException("The class path has no " + PackagedCrds.path(name)
                        + ", the CRD of " + type.getName() + ": package it, or pass the CustomResourceDefinition"));
    }

    /**
     * Returns why the server would refuse to create the object, or an empty list. If the kind has the status
     * subresource, the status is left out.
     */
    public List<Violation> validate(HasMetadata object) {
        VersionSchema version = versionOf(object);
        Map<String, @Nullable Object> created = decode(version, object);
        if (version.hasStatus()) {
            created.remove("status");
        }
        Map<String, @Nullable Object> metadata = Trees.map(created.get("metadata"));
        String prefix = Trees.text(metadata, "generateName");
        if (Trees.text(metadata, "name").isEmpty() && !prefix.isEmpty()) {
            // The server adds five random characters to at most 58 of the prefix.
            metadata.put("name", prefix.substring(0, Math.min(prefix.length(), 58)) + "xxxxx");
        }
        return version.validate(null, created, metadataViolations(created), true);
    }

    /**
     * Returns why the server would refuse to replace {@code old} with {@code updated}, or an empty list. Rules that use
     * {@code oldSelf} run, and a value that was already invalid may stay as it is. If the kind has the status
     * subresource, the old status is kept.
     */
    public List<Violation> validateUpdate(HasMetadata old, HasMetadata updated) {
        VersionSchema version = versionOf(old, updated);
        Map<String, @Nullable Object> before = decode(version, old);
        Map<String, @Nullable Object> after = decode(version, updated);
        if (version.hasStatus()) {
            copyStatus(before, after);
        }
        return version.validate(before, after, metadataViolations(after), true);
    }

    /**
     * As {@link #validateUpdate}, for a write to the status subresource, which takes only the status of {@code updated}.
     *
     * @throws IllegalArgumentException if the kind has no status subresource
     */
    public List<Violation> validateStatusUpdate(HasMetadata old, HasMetadata updated) {
        VersionSchema version = versionOf(old, updated);
        if (!version.hasStatus()) {
            throw new IllegalArgumentException(name + " has no status subresource: use validateUpdate");
        }
        Map<String, @Nullable Object> before = decode(version, old);
        Map<String, @Nullable Object> after = Trees.copyOf(before);
        copyStatus(decode(version, updated), after);
        return version.validateStatus(before, after, List.of(), true);
    }

    /** Returns a copy of the object with the schema's defaults filled in. Unknown fields stay. */
    @SuppressWarnings("unchecked") // The copy is of the object's own class.
    public <T extends HasMetadata> T withDefaults(T object) {
        Map<String, @Nullable Object> tree = tree(object);
        versionOf(object).fillDefaults(tree);
        return (T) JSON.unmarshal(GoText.json(tree), object.getClass());
    }

    /**
     * Returns the sorted paths of the fields outside {@code metadata} that the schema does not have. The server drops
     * them with a warning, so they are not violations.
     */
    public List<String> unknownFields(HasMetadata object) {
        return versionOf(object).prune(tree(object)).stream().sorted().toList();
    }

    private VersionSchema versionOf(HasMetadata object) {
        VersionSchema version = versions.get(object.getApiVersion());
        if (version == null || !kind.equals(object.getKind())) {
            throw new IllegalArgumentException("This validator is for %s in %s, not for %s in %s"
                    .formatted(kind, String.join(" or ", versions.keySet()), object.getKind(), object.getApiVersion()));
        }
        return version;
    }

    private VersionSchema versionOf(HasMetadata old, HasMetadata updated) {
        VersionSchema version = versionOf(updated);
        if (!versionOf(old).equals(version)) {
            throw new IllegalArgumentException("The old object is in %s and the updated one in %s: convert it first"
                    .formatted(old.getApiVersion(), updated.getApiVersion()));
        }
        return version;
    }

    /** Goes through text, so that the tree is what a client would send. */
    private static Map<String, @Nullable Object> tree(HasMetadata object) {
        return Trees.copyOf(Documents.read(JSON.asJson(object)).get(0).toJava());
    }

    private static Map<String, @Nullable Object> decode(VersionSchema version, HasMetadata object) {
        Map<String, @Nullable Object> tree = tree(object);
        version.prune(tree);
        version.fillDefaults(tree);
        return tree;
    }

    private static void copyStatus(Map<String, @Nullable Object> from, Map<String, @Nullable Object> to) {
        to.remove("status");
        if (from.containsKey("status")) {
            to.put("status", from.get("status"));
        }
    }

    private static List<Violation> metadataViolations(Map<String, @Nullable Object> object) {
        return ObjectMetas.check(object.get("metadata"), Names.SUBDOMAIN);
    }
}
