package io.kindsmith.codegen.internal.input.schema;

import io.kindsmith.codegen.internal.input.schema.CrdReader.Crd;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.yaml.internal.Node;
import io.kindsmith.yaml.internal.PackagedCrds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Sorts documents into CRDs, XRDs, OpenAPI documents and the rest, and settles what is defined twice. */
final class Catalog {
    private final Problems problems;
    private final Map<String, Crd> crds = new TreeMap<>();
    private final Map<String, Crd> fromXrds = new TreeMap<>();
    private final List<Node.Mapping> patches = new ArrayList<>();
    private final Map<String, String> passedOver = new TreeMap<>();

    /** By the document's content, so that the same one twice counts once. */
    private final Map<Object, List<Kind>> openApi = new LinkedHashMap<>();

    Catalog(Problems problems) {
        this.problems = problems;
    }

    void addFile(String name, List<Node> documents) {
        Set<String> others = new TreeSet<>();
        documents.forEach(document -> add(document, others));
        passedOver.put(name, others.isEmpty() ? "is empty" : "holds only " + String.join(" and ", others));
    }

    /** Adds what a document defines, or else says in {@code others} what it is. */
    private void add(Node document, Set<String> others) {
        if (document instanceof Node.Sequence array) {
            array.items().forEach(item -> add(item, others));
        } else if (document instanceof Node.Mapping mapping) {
            String kind = String.valueOf(mapping.text("kind"));
            if (kind.endsWith("List") && mapping.get("items") instanceof Node.Sequence list) {
                for (Node item : list.items()) {
                    if (kind.equals(CrdReader.KIND + "List") && item instanceof Node.Mapping crd) {
                        addCrd(crd);
                    } else {
                        add(item, others);
                    }
                }
            } else if (XrdReader.isXrd(mapping)) {
                addXrd(mapping);
            } else if (isCrd(mapping)) {
                addCrd(mapping);
            } else if (OpenApiReader.isOpenApi(mapping)) {
                addOpenApi(mapping);
            } else {
                others.add(mapping.text("kind") == null ? "a mapping with no \"kind\"" : "kind " + Cursor.quote(kind));
            }
        } else if (document.toJava() != null) {
            others.add("plain text");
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

    private void addXrd(Node.Mapping document) {
        if (CrdReader.isPatch(document)) {
            patches.add(document);
            return;
        }
        for (Node.Mapping made : XrdReader.read(document, problems)) {
            Problems faults = new Problems();
            Crd crd = CrdReader.read(made, faults);
            faults.entries().forEach(fault -> problems.add(fault.position(), fault.tag(), fault.message()));
            if (crd == null || !faults.isEmpty()) {
                return; // The claim shares the schema, and would repeat its faults.
            }
            fromXrds.merge(crd.name(), crd, this::settle);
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

    private void finishReading() {
        // A CRD that was saved from a cluster says exactly what that cluster's Crossplane made of the XRD.
        fromXrds.forEach(crds::putIfAbsent);
        for (Node.Mapping patch : patches) {
            String name = CrdReader.declaredName(patch);
            if (name == null || !crds.containsKey(name)) {
                // It patches nothing, so say what it lacks as a CRD.
                (XrdReader.isXrd(patch) ? XrdReader.read(patch, problems) : List.of(patch))
                        .forEach(crd -> CrdReader.read(crd, problems));
            }
        }
    }

    Map<String, Node> finishCrds() {
        finishReading();
        Map<String, Node> documents = new TreeMap<>();
        crds.forEach((name, crd) -> documents.put(name, crd.manifest().document()));
        return documents;
    }

    SchemaInput finish() {
        finishReading();
        Map<String, Kind> kinds = new TreeMap<>();
        Map<String, OutputFile> manifests = new TreeMap<>();
        crds.forEach((name, crd) -> {
            crd.kinds().forEach(kind -> claim(kind, kinds));
            manifests.put(
                    name, new OutputFile(PackagedCrds.path(name), crd.manifest().toYaml()));
        });
        openApi.values().forEach(resources -> resources.forEach(kind -> claim(kind, kinds)));
        return new SchemaInput(
                List.copyOf(kinds.values()),
                Collections.unmodifiableMap(manifests),
                Set.copyOf(fromXrds.keySet()),
                kinds.isEmpty() ? Collections.unmodifiableMap(passedOver) : Map.of());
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
