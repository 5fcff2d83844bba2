package io.kindsmith.codegen.internal.compat;

import io.kindsmith.codegen.internal.compat.Crd.Version;
import io.kindsmith.yaml.internal.Node;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Compares two releases of one CRD: its names, scope, versions and subresources, and then each version's schema. */
final class CrdComparison {
    private static final Set<String> SPEC_KEYS =
            Set.of("group", "names", "scope", "versions", "conversion", "preserveUnknownFields");

    /** The last three only change what kubectl prints. */
    private static final Set<String> VERSION_KEYS = Set.of(
            "name",
            "served",
            "storage",
            "schema",
            "subresources",
            "selectableFields",
            "deprecated",
            "deprecationWarning",
            "additionalPrinterColumns");

    private CrdComparison() {}

    static void compare(Crd old, Crd now, Place place) {
        names(old, now, place);
        if (!Json.same(old.spec().get("scope"), now.spec().get("scope"))) {
            place.report(
                    Rule.SCOPE_CHANGED,
                    Json.at(now.spec(), "scope"),
                    "the scope was " + Json.show(old.spec().get("scope")) + " and is now "
                            + Json.show(now.spec().get("scope")) + ", so the server refuses to update the CRD");
        }
        if (!old.prunes() && now.prunes()) {
            place.report(
                    Rule.UNKNOWN_FIELDS_PRUNED,
                    Json.at(now.spec(), "preserveUnknownFields"),
                    "\"preserveUnknownFields\" is no longer true, so objects lose the fields that are not declared");
        }
        Map<String, Version> oldVersions = old.versions();
        Map<String, Version> versions = now.versions();
        if (!old.conversion().equals(now.conversion()) && oldVersions.size() > 1 && versions.size() > 1) {
            place.report(
                    Rule.CONVERSION_CHANGED,
                    now.conversion(),
                    Json.at(now.spec(), "conversion"),
                    "the conversion strategy was " + Json.show(old.conversion()) + " and is now "
                            + Json.show(now.conversion())
                            + ": check that stored objects read the same in every version");
        }
        Keywords.compareUnknown(old.spec(), now.spec(), SPEC_KEYS::contains, place);

        oldVersions.forEach((name, before) -> {
            Version after = versions.get(name);
            if (after == null) {
                removed(before, Json.at(now.spec(), "versions"), place.version(name));
            } else {
                version(before, after, place.version(name));
            }
        });
    }

    private static void names(Crd old, Crd now, Place place) {
        if (!old.kind().equals(now.kind())) {
            renamed("kind", old.kind(), now.kind(), now, place);
        } else if (!listKind(old).equals(listKind(now))) {
            renamed("listKind", listKind(old), listKind(now), now, place);
        }
        Set<String> aliases = aliases(old);
        aliases.removeAll(aliases(now));
        for (String alias : aliases) {
            place.report(
                    Rule.ALIAS_REMOVED,
                    alias,
                    now.names(),
                    "\"kubectl get\" no longer finds the kind as " + Json.show(alias) + ": check scripts that use it");
        }
    }

    private static void renamed(String key, String old, String name, Crd now, Place place) {
        place.report(
                Rule.KIND_RENAMED,
                key + "=" + name,
                Json.at(now.names(), key),
                "the " + key + " was " + Json.show(old) + " and is now " + Json.show(name)
                        + ", which existing clients do not know");
    }

    private static String listKind(Crd crd) {
        return Json.text(crd.names().get("listKind"), crd.kind() + "List");
    }

    private static Set<String> aliases(Crd crd) {
        Set<String> aliases = new TreeSet<>(Json.texts(crd.names().get("shortNames")));
        aliases.addAll(Json.texts(crd.names().get("categories")));
        aliases.add(Json.text(crd.names().get("singular"), crd.kind().toLowerCase(Locale.ROOT)));
        return aliases;
    }

    private static void removed(Version old, Node at, Place place) {
        if (old.isStorage()) {
            place.report(
                    Rule.VERSION_REMOVED,
                    "storage",
                    at,
                    "the version that objects are stored in is gone, so the server refuses to update the CRD: keep it"
                            + " until they have been migrated");
        } else if (old.isServed()) {
            place.report(Rule.VERSION_REMOVED, at, "the version is gone, so its clients get 404");
        } else {
            place.report(
                    Rule.UNSERVED_VERSION_REMOVED,
                    at,
                    "the version is gone: a cluster that still lists it in the CRD's \"status.storedVersions\" refuses"
                            + " the update");
        }
    }

    private static void version(Version old, Version now, Place place) {
        if (old.isServed() && !now.isServed()) {
            place.report(
                    Rule.VERSION_REMOVED,
                    Json.at(now.node(), "served"),
                    "the version is no longer served, so its clients get 404");
        } else if (old.isServed()) {
            status(old, now, place);
            scale(old, now, place);
            selectableFields(old, now, place);
        }
        // Objects stay in the old storage version, and are read through its schema, even if it is no longer in use.
        if (old.isStorage() || (old.isServed() && now.isInUse())) {
            Keywords.compareUnknown(old.node(), now.node(), VERSION_KEYS::contains, place);
            SchemaComparison.compare(old.schema(), now.schema(), place);
        }
    }

    private static void status(Version old, Version now, Place place) {
        boolean had = Json.get(old.node(), "subresources", "status") != null;
        boolean has = Json.get(now.node(), "subresources", "status") != null;
        Node at = Json.at(now.node(), "subresources");
        if (had && !has) {
            place.report(
                    Rule.SUBRESOURCE_CHANGED, "status", at, "the status subresource is gone, so writes to it get 404");
        } else if (has && !had && old.schema().field("status") != null) {
            place.report(
                    Rule.SUBRESOURCE_CHANGED,
                    "status",
                    at,
                    "the status is now a subresource, so the server ignores it in a create or update of the object");
        }
    }

    private static void scale(Version old, Version now, Place place) {
        Node before = Json.get(old.node(), "subresources", "scale");
        Node after = Json.get(now.node(), "subresources", "scale");
        if (before == null) {
            return;
        }
        if (after == null) {
            place.report(
                    Rule.SUBRESOURCE_CHANGED,
                    "scale",
                    Json.at(now.node(), "subresources"),
                    "the scale subresource is gone, so \"kubectl scale\" and autoscalers get 404");
            return;
        }
        for (String key : List.of("specReplicasPath", "statusReplicasPath", "labelSelectorPath")) {
            String was = Json.text(before.get(key), "");
            String path = Json.text(after.get(key), "");
            if (!was.isEmpty() && !was.equals(path)) {
                place.report(
                        Rule.SUBRESOURCE_CHANGED,
                        key + "=" + path,
                        Json.at(after, key),
                        "the scale's " + key + " was " + Json.show(was) + " and is now "
                                + (path.isEmpty() ? "absent" : Json.show(path))
                                + ", so autoscalers no longer see what stored objects hold");
            }
        }
    }

    private static void selectableFields(Version old, Version now, Place place) {
        Set<String> paths = selectablePaths(old);
        paths.removeAll(selectablePaths(now));
        for (String path : paths) {
            place.report(
                    Rule.SELECTABLE_FIELD_REMOVED,
                    path,
                    Json.at(now.node(), "selectableFields"),
                    Json.show(path) + " is no longer selectable, so a list or watch that selects by it is refused");
        }
    }

    private static Set<String> selectablePaths(Version version) {
        Set<String> paths = new TreeSet<>();
        Json.list(version.node().get("selectableFields"))
                .forEach(field -> paths.add(Json.text(field.get("jsonPath"), "")));
        return paths;
    }
}
