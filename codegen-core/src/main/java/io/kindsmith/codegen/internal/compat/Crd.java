package io.kindsmith.codegen.internal.compat;

import io.kindsmith.yaml.internal.Node;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** The {@code spec} of a CRD that was read without a problem, so its names and schemas are there. */
record Crd(Node spec) {

    record Version(String name, Node node, SchemaNode schema) {
        boolean isServed() {
            return Json.flag(node, "served");
        }

        boolean isStorage() {
            return Json.flag(node, "storage");
        }

        /** Whether objects pass through this version's schema. */
        boolean isInUse() {
            return isServed() || isStorage();
        }
    }

    static Crd of(Node document) {
        return new Crd(Objects.requireNonNull(document.get("spec")));
    }

    String group() {
        return Json.text(spec.get("group"), "");
    }

    Node names() {
        return Json.at(spec, "names");
    }

    String kind() {
        return Json.text(names().get("kind"), "");
    }

    String plural() {
        return Json.text(names().get("plural"), "");
    }

    String conversion() {
        return Json.text(Json.get(spec, "conversion", "strategy"), "None");
    }

    /** Only a CRD that was created as v1beta1 can turn pruning off. */
    boolean prunes() {
        return !Json.flag(spec, "preserveUnknownFields");
    }

    Map<String, Version> versions() {
        Map<String, Version> versions = new LinkedHashMap<>();
        for (Node version : Json.list(spec.get("versions"))) {
            String name = Json.text(version.get("name"), "");
            Node schema = Objects.requireNonNull(Json.get(version, "schema", "openAPIV3Schema"));
            versions.put(name, new Version(name, version, SchemaNode.root(schema)));
        }
        return versions;
    }
}
