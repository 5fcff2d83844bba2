package io.kindsmith.codegen.internal.scaffold;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.kindsmith.codegen.internal.input.schema.InputFiles;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.yaml.internal.DocumentException;
import io.kindsmith.yaml.internal.Documents;
import io.kindsmith.yaml.internal.Node;
import io.kindsmith.yaml.internal.YamlWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The project's {@code deploy} folder as it is now, with whatever the user has renamed in it. */
record Deploy(Changes changes, Problems problems) {
    static final String KUSTOMIZATION = "deploy/kustomization.yaml";

    private static final String DEPLOYMENT = "deploy/deployment.yaml";
    /** The key, any comments below it, and the indent of the list's first item. */
    private static final Pattern COMPONENTS = Pattern.compile("(?m)^components:(?:[ \t]*(?:#.*)?\\R)+(?=( *)- )");

    /** Returns where the build puts the CRD {@code plural.group}, within this folder. */
    static String crdPath(String name) {
        return "crds/" + name + "-v1.yml";
    }

    /** Returns what the webhooks' manifests must know of the controller's Deployment, as values for their templates. */
    Optional<Map<String, Object>> describeDeployment() throws IOException {
        Node kustomization = read(KUSTOMIZATION).stream().findFirst().orElse(null);
        Node deployment = read(DEPLOYMENT).stream()
                .filter(document -> "Deployment".equals(document.text("kind")))
                .findFirst()
                .orElse(null);
        for (String key : List.of("namePrefix", "nameSuffix")) {
            Node renames = Nodes.at(kustomization, key);
            if (renames != null) {
                problems.add(
                        InputFiles.position(renames.location()),
                        "RenamingKustomization",
                        key + " would rename the webhooks' Service, but not in their certificate: write the names"
                                + " into the manifests instead, and run this again");
            }
        }
        List<Node> containers = Nodes.items(Nodes.at(deployment, "spec", "template", "spec", "containers"));
        Node controller = containers.stream()
                .filter(each -> containers.size() == 1 || "controller".equals(each.text("name")))
                .findFirst()
                .orElse(null);
        String container = name(Nodes.at(controller, "name"));
        String name = name(Nodes.at(deployment, "metadata", "name"));
        String ownNamespace = name(Nodes.at(deployment, "metadata", "namespace"));
        String namespace = Stream.of(name(Nodes.at(kustomization, "namespace")), ownNamespace)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        Node labels = Nodes.at(deployment, "spec", "selector", "matchLabels");
        if (container == null || name == null || namespace == null || labels == null) {
            problems.add(
                    Position.of(DEPLOYMENT),
                    "MissingDeployment",
                    "webhooks need the controller's Deployment in this file, with a name, a namespace, matchLabels,"
                            + " and one container or one named controller: restore that, and run this again");
            return Optional.empty();
        }
        return Optional.of(Map.of(
                "deployment",
                name,
                "container",
                container,
                "hasPreStop",
                Nodes.at(controller, "lifecycle", "preStop") != null,
                "namespace",
                namespace,
                "statesNamespace",
                ownNamespace != null,
                "statedNamespace",
                Objects.requireNonNullElse(ownNamespace, ""),
                "selector",
                YamlWriter.write(labels.toJava()).indent(4).stripTrailing()));
    }

    /** Reports a CRD that the kustomization does not install, since Kustomize refuses a patch for it. */
    void mustInstall(String crd) throws IOException {
        if (read(KUSTOMIZATION).stream().noneMatch(document -> lists(document, "resources", crd))) {
            problems.add(
                    Position.of(KUSTOMIZATION),
                    "CrdNotDeployed",
                    "the conversion belongs to the project that installs the CRD: if that is this one, list " + crd
                            + " under resources, and run this again");
        }
    }

    void addComponent(String folder) throws IOException {
        Node kustomization = read(KUSTOMIZATION).stream().findFirst().orElse(null);
        if (kustomization instanceof Node.Mapping keys && !keys.entries().containsKey("components")) {
            changes.append(KUSTOMIZATION, "components:\n  - " + folder + "\n");
        } else if (!lists(kustomization, "components", folder)) {
            changes.edit(
                    KUSTOMIZATION,
                    text -> {
                        Matcher key = COMPONENTS.matcher(text);
                        return key.find()
                                ? Optional.of(text.substring(0, key.end()) + key.group(1) + "- " + folder
                                        + Changes.lineEnding(text) + text.substring(key.end()))
                                : Optional.empty();
                    },
                    "\"" + folder + "\" belongs in this file's list of components: add it");
        }
    }

    private static boolean lists(@Nullable Node kustomization, String key, String path) {
        return Nodes.items(Nodes.at(kustomization, key)).stream()
                .anyMatch(item -> path.equals(item.toJava()) || ("./" + path).equals(item.toJava()));
    }

    /** Returns a Kubernetes name, which a template can hold as it is. */
    private static @Nullable String name(@Nullable Node node) {
        return node != null && node.toJava() instanceof String text && text.matches("[a-z0-9.-]+") ? text : null;
    }

    private List<Node> read(String path) throws IOException {
        List<Node> documents = new ArrayList<>();
        try {
            Documents.read(path, changes.text(path).getBytes(ISO_8859_1), Documents.MAX_NESTING, documents);
        } catch (DocumentException e) {
            problems.add(InputFiles.position(e.location()), e.tag(), e.problem());
        }
        return documents;
    }
}
