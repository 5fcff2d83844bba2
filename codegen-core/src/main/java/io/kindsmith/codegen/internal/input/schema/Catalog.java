package io.kindsmith.codegen.internal.input.schema;

import io.kindsmith.codegen.internal.input.schema.CrdReader.Crd;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.yaml.internal.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sorts documents into CRDs, OpenAPI documents and the rest, and settles what is defined twice. */
final class Catalog {
    private final Problems problems;
    private final Map<String, Crd> crds = new TreeMap<>();
    private final List<Node.Mapping> patches = new ArrayList<>();

    /** By the document's content, so that the same one twice counts once. */
    private final Map<Object, List<Kind>> openApi = new LinkedHashMap<>();

    Catalog(Problems problems) {
        this.problems = problems;
    }

    void add(Node document) {
        if (document instanceof Node.Sequence array) {
            array.items().forEach(this::add);
        } else if (document instanceof Node.Mapping mapping) {
            String kind = String.valueOf(mapping.text("kind"));
            if (kind.endsWith("List") && mapping.get("items") instanceof Node.Sequence list) {
                for (Node item : list.items()) {
                    if (kind.equals(CrdReader.KIND + "List") && item instanceof Node.Mapping crd) {
                        addCrd(crd);
                    } else {
                        add(item);
                    }
                }
            } else if (isCrd(mapping)) {
                addCrd(mapping);
            } else if (OpenApiReader.isOpenApi(mapping)) {
                addOpenApi(mapping);
            }
        }
    }

    /** With a spec either key is enough, so that a slip in the other is reported and not passed over. */
    private static boolean isCrd(Node document) {
        boolean kind = CrdReader.KIND.equals(document.text("kind"));
        boolean group = String.valueOf(document.text("apiVersion")).startsWith("apiextensions.k8s.io/");
        return document.get("spec") == null ? kind && group : kind || group;
    }

    private void addCrd(Node.Mapping document) {
        if (CrdReader.isPatch(document)) {
            patches.add(document);
            return;
        }
        Crd crd = CrdReader.read(document, problems);
        if (crd != null) {
            crds.merge(crd.name(), crd, this::settle);
        }
    }

    private void addOpenApi(Node.Mapping document) {
        List<Kind> kinds = OpenApiReader.read(document, problems);
        if (!kinds.isEmpty()) {
            openApi.putIfAbsent(document.toJava(), kinds);
        }
    }

    private Crd settle(Crd first, Crd second) {
        String difference = first.manifest().difference(second.manifest());
        if (difference != null) {
            problems.add(
                    second.manifest().position(),
                    "ConflictingCrds",
                    second.name() + " is also defined at " + first.manifest().position() + ", and they differ in "
                            + Cursor.quote(difference) + ": remove one of them");
            return first;
        }
        // Equal CRDs may still order their fields differently, so the choice goes by content and not by file name.
        return first.manifest().toYaml().compareTo(second.manifest().toYaml()) <= 0 ? first : second;
    }

    private void checkPatches() {
        for (Node.Mapping patch : patches) {
            String name = CrdReader.declaredName(patch);
            if (name == null || !crds.containsKey(name)) {
                CrdReader.read(patch, problems); // It patches nothing, so say what it lacks as a CRD.
            }
        }
    }

    Map<String, Node> finishCrds() {
        checkPatches();
        Map<String, Node> documents = new TreeMap<>();
        crds.forEach((name, crd) -> documents.put(name, crd.manifest().document()));
        return documents;
    }

    SchemaInput finish() {
        checkPatches();
        Map<String, Kind> kinds = new TreeMap<>();
        Map<String, OutputFile> manifests = new TreeMap<>();
        crds.forEach((name, crd) -> {
            crd.kinds().forEach(kind -> claim(kind, kinds));
            manifests.put(
                    name, new OutputFile(Manifest.path(name), crd.manifest().toYaml()));
        });
        openApi.values().forEach(resources -> resources.forEach(kind -> claim(kind, kinds)));
        return new SchemaInput(List.copyOf(kinds.values()), Collections.unmodifiableMap(manifests));
    }

    private void claim(Kind kind, Map<String, Kind> kinds) {
        Kind other = kinds.putIfAbsent(kind.id(), kind);
        if (other != null) {
            problems.add(
                    kind.position(),
                    "DuplicateKind",
                    kind.id() + " is also defined at " + other.position() + ": remove one of them");
        }
    }
}
