package io.kindsmith.codegen.internal.scaffold;

import static io.kindsmith.codegen.internal.scaffold.Nodes.at;
import static io.kindsmith.codegen.internal.scaffold.Nodes.items;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.API_VERSION;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.CRD;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.GROUP;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.KIND;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.PLURAL;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.SCOPE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.kindsmith.codegen.internal.input.schema.InputFiles;
import io.kindsmith.codegen.internal.input.schema.SchemaInput;
import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.codegen.internal.workspace.Disk;
import io.kindsmith.yaml.internal.Documents;
import io.kindsmith.yaml.internal.Node;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of the user's CRDs.
 *
 * @param original the file that holds nothing else, if there is one
 * @param manifest the CRD as the build will put it in the jar
 * @param schema that of the chosen version, along the first of any alternatives
 */
record Crd(@Nullable Path original, String manifest, Node document, Schema schema) {

    /** Reads the CRDs in a file or folder that the options select: all of them, unless a group or kind is given. */
    static List<NewKind> read(Request request, Path directory, String name) throws IOException {
        Optional<String> version = NewKind.version(request);
        File file = new File(name).isAbsolute() ? new File(name) : new File(directory.toFile(), name);
        List<InputFile> inputs = new ArrayList<>();
        if (file.isDirectory()) {
            Disk.schemaFiles(file.toPath())
                    .forEach((below, path) -> inputs.add(new InputFile(path, new File(name, below).getPath())));
        } else if (file.isFile()) {
            inputs.add(new InputFile(file.toPath(), name));
        } else {
            request.refuse(
                    CRD,
                    "NoSuchFile",
                    Request.quote(name) + " is not a file or a folder: give the path of CRDs in YAML or JSON");
            return List.of();
        }
        Problems faults = new Problems();
        SchemaInput schemas = SchemaInput.read(inputs, faults);
        faults.entries().forEach(fault -> request.problems().add(fault.position(), fault.tag(), fault.message()));
        if (!faults.isEmpty()) {
            return List.of();
        }
        if (!schemas.fromXrds().isEmpty()) {
            request.refuse(
                    CRD,
                    "XrdNotScaffolded",
                    Request.quote(name) + " holds a CompositeResourceDefinition, whose kinds Crossplane installs and"
                            + " reconciles: for their clients, put the file in a project's src/main/crds");
            return List.of();
        }
        List<Node> documents = new ArrayList<>();
        IdentityHashMap<Node, Path> originals = new IdentityHashMap<>();
        for (InputFile input : inputs) {
            List<Node> read = InputFiles.read(input, faults);
            documents.addAll(read);
            if (read.size() == 1) {
                originals.put(read.get(0), input.path());
            }
        }
        List<NewKind> chosen = new ArrayList<>();
        boolean anyMatch = false;
        for (var manifest : schemas.manifests().entrySet()) {
            List<Kind> versions = schemas.kinds().stream()
                    .filter(kind -> manifest.getKey()
                            .equals(kind.plural() + "." + kind.groupVersion().group()))
                    .toList();
            Kind any = versions.get(0);
            if (request.get(KIND).orElse(any.name()).equals(any.name())
                    && request.get(GROUP).stream().allMatch(any.groupVersion().group()::equals)) {
                anyMatch = true;
                request.mustBe(PLURAL, any.plural(), manifest.getKey());
                request.mustBe(SCOPE, any.namespaced() ? "Namespaced" : "Cluster", manifest.getKey());
                Node document = find(documents, manifest.getKey()).findFirst().orElseThrow();
                choose(request, document, versions, version).ifPresent(kind -> {
                    Node schema = requireNonNull(at(entry(document, kind), "schema", "openAPIV3Schema"));
                    chosen.add(new NewKind(
                            kind,
                            versions,
                            new Crd(
                                    originals.get(document),
                                    manifest.getValue().content(),
                                    document,
                                    SchemaInput.firstBranches(schema))));
                });
            }
        }
        if (schemas.manifests().isEmpty()) {
            request.refuse(CRD, "NoCrd", Request.quote(name) + " holds no CustomResourceDefinition");
        } else if (!anyMatch) {
            request.refuse(
                    request.get(KIND).isPresent() ? KIND : GROUP,
                    "NoSuchKind",
                    "no CRD in " + Request.quote(name) + " matches: it has "
                            + String.join(
                                    ", ", schemas.kinds().stream().map(Kind::id).toList()));
        }
        return chosen;
    }

    /** The default is the stored version, which needs no conversion, unless it is deprecated or not served. */
    private static Optional<Kind> choose(Request request, Node document, List<Kind> versions, Optional<String> wanted) {
        List<Kind> served = versions.stream()
                .filter(kind -> isTrue(entry(document, kind), "served"))
                .toList();
        Optional<Kind> chosen = served.stream()
                .filter(kind -> wanted.stream().allMatch(kind.groupVersion().version()::equals))
                .max(Comparator.comparing((Kind kind) -> kind.deprecation() == null)
                        .thenComparing(kind -> isTrue(entry(document, kind), "storage")));
        if (chosen.isEmpty()) {
            List<String> names =
                    served.stream().map(kind -> kind.groupVersion().version()).toList();
            request.refuse(
                    served.isEmpty() ? CRD : API_VERSION,
                    "VersionNotServed",
                    versions.get(0).name()
                            + (served.isEmpty()
                                    ? " has no version with \"served: true\": add that to one"
                                    : " is served only as " + String.join(", ", names)));
        }
        return chosen;
    }

    private static Stream<Node> find(List<Node> documents, String name) {
        return documents.stream().flatMap(node -> {
            if (node instanceof Node.Sequence array) {
                return find(array.items(), name);
            }
            Node metadata = node.get("metadata");
            return at(node, "spec", "names") != null && metadata != null && name.equals(metadata.text("name"))
                    ? Stream.of(node)
                    : find(items(node.get("items")), name);
        });
    }

    private static Node entry(Node document, Kind kind) {
        return items(at(document, "spec", "versions")).stream()
                .filter(version -> kind.groupVersion().version().equals(version.text("name")))
                .findFirst()
                .orElseThrow();
    }

    /** Returns what goes into the project's sources: if it can be, the user's own file with its comments. */
    byte[] source() throws IOException {
        return original == null ? manifest.getBytes(UTF_8) : Files.readAllBytes(original);
    }

    /** Whether it may not fit the 256 kB of the annotation in which a client-side apply keeps a copy. */
    boolean isLarge() {
        return manifest.length() > 200_000;
    }

    boolean hasCelRules() {
        return manifest.contains("x-kubernetes-validations:");
    }

    boolean statesApproval() {
        return at(document, "metadata", "annotations", "api-approved.kubernetes.io") != null;
    }

    /** Returns for each version in a CRD's text whether it is the stored one. */
    static Map<String, Boolean> storageByVersion(String manifest) {
        return items(at(Documents.read(manifest).get(0), "spec", "versions")).stream()
                .collect(Collectors.toMap(version -> version.text("name"), version -> isTrue(version, "storage")));
    }

    private static boolean isTrue(Node node, String key) {
        return node.get(key) instanceof Node.Scalar flag && Boolean.TRUE.equals(flag.value());
    }
}
