package io.kindsmith.codegen.internal.input.schema;

import io.kindsmith.codegen.internal.model.ApiNaming;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.GroupVersion;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.codegen.internal.model.Verb;
import io.kindsmith.yaml.internal.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads one CustomResourceDefinition. It checks what the generated code depends on, and leaves the rest to the server. */
final class CrdReader {
    static final String KIND = "CustomResourceDefinition";
    static final String API_VERSION = "apiextensions.k8s.io/v1";

    /**
     * A CRD whose names are sound.
     *
     * @param name {@code plural.group}
     */
    record Crd(String name, List<Kind> kinds, Manifest manifest) {}

    private static final String LABEL = "lower-case letters, digits and hyphens, starting with a letter";

    private final Cursor crd;
    private final Problems problems;

    private CrdReader(Node document, Problems problems) {
        this.crd = Cursor.root(document, Objects.requireNonNullElse(declaredName(document), KIND), problems);
        this.problems = problems;
    }

    /** Returns the CRD, or null if it is too broken to have a name. */
    static @Nullable Crd read(Node.Mapping document, Problems problems) {
        CrdReader reader = new CrdReader(document, problems);
        return reader.isV1() ? reader.read(document) : null;
    }

    static @Nullable String declaredName(Node document) {
        Node metadata = document.get("metadata");
        return metadata == null ? null : metadata.text("name");
    }

    /** Whether this defines nothing by itself, like the Kustomize patches that Kubebuilder puts beside a CRD. */
    static boolean isPatch(Node document) {
        Node spec = document.get("spec");
        return spec == null || (spec instanceof Node.Mapping && spec.get("group") == null && spec.get("names") == null);
    }

    private boolean isV1() {
        String apiVersion = crd.node().text("apiVersion");
        if ("apiextensions.k8s.io/v1beta1".equals(apiVersion)) {
            crd.reportAt(
                    "apiVersion",
                    "V1beta1Crd",
                    "Kubernetes 1.22 removed apiextensions.k8s.io/v1beta1: use the project's " + API_VERSION
                            + " CRD, which has a schema under each of \"spec.versions\"");
            return false;
        }
        // The items of a list from the API server have neither key.
        if (crd.has("apiVersion") || crd.has("kind")) {
            if (!API_VERSION.equals(apiVersion)) {
                crd.reportAt(
                        "apiVersion", "NotACrd", "this looks like a CRD: write \"apiVersion: " + API_VERSION + "\"");
            }
            if (!KIND.equals(crd.node().text("kind"))) {
                crd.reportAt("kind", "NotACrd", "this looks like a CRD: write \"kind: " + KIND + "\"");
            }
        }
        return true;
    }

    private @Nullable Crd read(Node.Mapping document) {
        Cursor spec = section(crd, "spec", "with the group, names, scope and versions");
        if (spec == null) {
            return null;
        }
        String group = name(spec, "group", ApiNaming::isGroup, "a domain in lower case", "example.com");
        Cursor names = section(spec, "names", "with the kind and its plural");
        String kind = names == null
                ? null
                : name(names, "kind", ApiNaming::isKind, "letters and digits, starting with a letter", "Widget");
        String plural = names == null ? null : name(names, "plural", ApiNaming::isLabel, LABEL, "widgets");
        String scope = name(spec, "scope", Set.of("Namespaced", "Cluster")::contains, "Namespaced or Cluster", null);

        List<Node> versions = spec.list("versions");
        if (versions.isEmpty() && (!spec.has("versions") || spec.node().get("versions") instanceof Node.Sequence)) {
            spec.reportAt("versions", "MissingField", "add \"versions\", with a name and a schema for each");
        }
        List<Kind> kinds = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < versions.size(); i++) {
            Cursor version = spec.enter(versions.get(i), ".versions[" + i + "]");
            String name = name(version, "name", ApiNaming::isLabel, LABEL, "v1");
            String subject = Objects.requireNonNullElse(kind, KIND) + (name == null ? "" : " " + name);
            // A CRD that was created as v1beta1 may keep a schema that is not structural.
            Schema schema = schema(version, subject, !spec.flag("preserveUnknownFields"));
            if (name != null && !seen.add(name)) {
                version.reportAt(
                        "name", "DuplicateVersion", "version " + name + " is listed twice: remove or rename one");
            } else if (group != null && kind != null && plural != null && name != null && schema != null) {
                GroupVersion groupVersion = new GroupVersion(group, name);
                kinds.add(new Kind(
                        groupVersion,
                        kind,
                        plural,
                        "Namespaced".equals(scope),
                        verbs(version),
                        deprecation(version, groupVersion + " " + kind),
                        new Definition.FromSchema(schema, Map.of()),
                        version.position()));
            }
        }
        if (group == null || plural == null) {
            return null;
        }
        String name = plural + "." + group;
        checkName(name);
        return new Crd(name, kinds, Manifest.of(document));
    }

    private void checkName(String expected) {
        Cursor metadata = section(crd, "metadata", "with \"name: " + expected + "\"");
        if (metadata != null && !expected.equals(metadata.node().text("name"))) {
            metadata.reportAt(
                    "name",
                    "NameMismatch",
                    "a CRD is named for its plural and group: write \"name: " + expected + "\"");
        }
    }

    private @Nullable Schema schema(Cursor version, String subject, boolean structural) {
        Cursor holder = version.child("schema");
        Cursor root = holder == null ? null : holder.child("openAPIV3Schema");
        if (root == null) {
            version.report(
                    "MissingSchema",
                    "add \"schema.openAPIV3Schema\"; to allow any content, give it \"type: object\" and"
                            + " \"x-kubernetes-preserve-unknown-fields: true\"");
            return null;
        }
        Cursor cursor = Cursor.root(root.node(), subject, problems);
        return SchemaReader.root(new SchemaReader(null, SchemaCombiner.EVERY_BRANCH).read(cursor, structural), cursor);
    }

    private static Set<Verb> verbs(Cursor version) {
        Cursor subresources = version.child("subresources");
        return Verb.standard(
                subresources != null && subresources.child("status") != null,
                subresources != null && subresources.child("scale") != null);
    }

    private static @Nullable String deprecation(Cursor version, String kind) {
        return version.flag("deprecated")
                ? Objects.requireNonNullElse(version.text("deprecationWarning"), kind + " is deprecated")
                : null;
    }

    static @Nullable Cursor section(Cursor parent, String key, String content) {
        if (!parent.has(key)) {
            parent.report("MissingField", "add \"" + key + "\", " + content);
        }
        return parent.child(key);
    }

    private static @Nullable String name(
            Cursor parent, String key, Predicate<String> valid, String rule, @Nullable String example) {
        String name = parent.text(key);
        String remedy = rule + (example == null ? "" : ", such as " + example);
        if (name == null) {
            if (!parent.has(key) || parent.node().text(key) != null) {
                parent.reportAt(key, "MissingField", "add \"" + key + "\": " + remedy);
            }
        } else if (name.contains("{{")) {
            parent.reportAt(
                    key,
                    "HelmTemplate",
                    "\"" + key
                            + "\" is a template: render it with \"helm template --include-crds\" and use the output");
        } else if (!valid.test(name)) {
            parent.reportAt(
                    key, "InvalidName", "\"" + key + "\" cannot be " + Cursor.quote(name) + ": write " + remedy);
        } else {
            return name;
        }
        return null;
    }
}
