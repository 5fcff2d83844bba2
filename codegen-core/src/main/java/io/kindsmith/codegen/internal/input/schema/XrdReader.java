package io.kindsmith.codegen.internal.input.schema;

import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.yaml.internal.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Reads one of Crossplane's CompositeResourceDefinitions as the CRDs that Crossplane makes of it. It checks what only an
 * XRD has. The CRDs keep the XRD's positions, so {@link CrdReader} reports the other faults where the user wrote them.
 */
final class XrdReader {
    static final String KIND = "CompositeResourceDefinition";

    private static final String V1 = "apiextensions.crossplane.io/v1";
    private static final String V2 = "apiextensions.crossplane.io/v2";
    private static final String LEGACY = "LegacyCluster";

    private XrdReader() {}

    /** A slip in the kind is reported and not passed over. The group's other kinds of v1 and v2 have no names. */
    static boolean isXrd(Node document) {
        Node spec = document.get("spec");
        return KIND.equals(document.text("kind"))
                || (isKnownVersion(document) && spec != null && spec.get("names") != null);
    }

    private static boolean isKnownVersion(Node document) {
        return List.of(V1, V2).contains(String.valueOf(document.text("apiVersion")));
    }

    /** Returns the composite resource's CRD and then the claim's, if there is one. */
    static List<Node.Mapping> read(Node.Mapping document, Problems problems) {
        Cursor xrd =
                Cursor.root(document, Objects.requireNonNullElse(CrdReader.declaredName(document), KIND), problems);
        if (!KIND.equals(document.text("kind"))) {
            xrd.reportAt("kind", "NotAnXrd", "this looks like an XRD: write \"kind: " + KIND + "\"");
        }
        if (!isKnownVersion(document)) {
            xrd.reportAt("apiVersion", "UnknownXrdVersion", "write \"apiVersion: " + V2 + "\", or v1 for claims");
            return List.of();
        }
        Cursor spec = CrdReader.section(xrd, "spec", "with the group, names and versions");
        if (spec == null) {
            return List.of();
        }
        boolean v1 = V1.equals(document.text("apiVersion"));
        // A cluster serves a v1 XRD as v2 too, so "kubectl get" prints LegacyCluster under either version.
        String scope = choice(spec, "scope", v1 ? LEGACY : "Namespaced", "Namespaced", "Cluster", LEGACY);
        String update = choice(spec, "defaultCompositionUpdatePolicy", "Automatic", "Automatic", "Manual");
        String delete = choice(spec, "defaultCompositeDeletePolicy", "Background", "Background", "Foreground");

        List<Node.Mapping> crds = new ArrayList<>();
        crds.add(new CrossplaneCrd(xrd, spec, scope, Map.of("compositionUpdatePolicy", update)).build("names", null));
        Cursor claim = spec.child("claimNames");
        if (claim != null && canOffer(claim, spec, scope)) {
            String plural = claim.node().text("plural");
            crds.add(new CrossplaneCrd(xrd, spec, "Claim", Map.of("compositeDeletePolicy", delete))
                    .build(
                            "claimNames",
                            plural == null ? null : plural + "." + spec.node().text("group")));
        }
        return crds;
    }

    private static boolean canOffer(Cursor claim, Cursor spec, String scope) {
        if (!scope.equals(LEGACY)) {
            claim.report(
                    "ClaimNotOffered",
                    "an XRD of scope " + scope + " has no claim: remove \"claimNames\", or use " + V1
                            + " with no \"scope\"");
            return false;
        }
        Node names = spec.node().get("names");
        for (String key : List.of("kind", "plural", "singular", "listKind")) {
            String name = claim.node().text(key);
            if (name != null && names != null && name.equals(names.text(key))) {
                claim.reportAt(
                        key, "InvalidName", Cursor.quote(name) + " names the composite resource too: choose another");
                return false;
            }
        }
        return true;
    }

    private static String choice(Cursor spec, String key, String otherwise, String... allowed) {
        String value = spec.text(key);
        if (value != null && !List.of(allowed).contains(value)) {
            spec.reportAt(
                    key,
                    "InvalidName",
                    "\"" + key + "\" cannot be " + Cursor.quote(value) + ": write " + String.join(" or ", allowed));
            return otherwise;
        }
        return Objects.requireNonNullElse(value, otherwise);
    }
}
