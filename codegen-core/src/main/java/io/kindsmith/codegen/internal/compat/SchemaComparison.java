package io.kindsmith.codegen.internal.compat;

import io.kindsmith.yaml.internal.Node;
import java.util.Set;
import java.util.stream.Stream;

/** Walks two releases of a schema, and compares their structure: types, fields, defaults and how values are merged. */
final class SchemaComparison {
    private static final String LIST_TYPE = "x-kubernetes-list-type";
    private static final String LIST_KEYS = "x-kubernetes-list-map-keys";
    private static final String MAP_TYPE = "x-kubernetes-map-type";

    private SchemaComparison() {}

    static void compare(SchemaNode old, SchemaNode now, Place place) {
        if (!old.isDeclared() && !now.isDeclared()) {
            if (old.preserves() && !now.preserves()) {
                pruned(now, place);
            }
            return;
        }
        if (!old.type().equals(now.type()) && !old.isBuiltIn() && !now.isBuiltIn()) {
            typeChanged(old, now, place);
            if (!shareScalars(old, now)) {
                return;
            }
        }
        if (old.flag("nullable") && !now.flag("nullable") && now.isDeclared()) {
            place.report(
                    Rule.NULLABLE_REMOVED,
                    now.at("nullable"),
                    "it is no longer nullable, so a null is dropped, replaced by the default or refused");
        }
        defaults(old, now, place);
        Limits.compare(old, now, place);
        Values.compare(old, now, place);
        Conditions.compare(old, now, place);
        Keywords.compareUnknown(old, now, place);
        if (old.mayBe("object") && now.mayBe("object")) {
            object(old, now, place);
        }
        if (old.mayBe("array") && now.mayBe("array")) {
            list(old, now, place);
        }
    }

    private static void typeChanged(SchemaNode old, SchemaNode now, Place place) {
        boolean isWider = now.type().equals(SchemaNode.ANY)
                || (old.type().equals("integer") && now.mayBe("integer"))
                || (old.type().equals("string") && now.mayBe("string"));
        place.report(
                Rule.TYPE_CHANGED,
                now.type(),
                now.at("type"),
                (old.isDeclared()
                                ? "the type was " + old.type()
                                : "it was kept as an unknown field, with a value of any type,")
                        + " and is now " + now.type() + ", so "
                        + (isWider
                                ? "existing clients may be sent values that they cannot read"
                                : "values that were valid are refused"));
    }

    /** Whether the old node's limits still matter after a change of type, as from integer to number. */
    private static boolean shareScalars(SchemaNode old, SchemaNode now) {
        return !old.type().equals(SchemaNode.ANY)
                && Stream.of("number", "string").anyMatch(type -> old.mayBe(type) && now.mayBe(type));
    }

    private static void defaults(SchemaNode old, SchemaNode now, Place place) {
        Node before = old.get("default");
        Node after = now.get("default");
        if (before == null) {
            defaultAdded(now, place);
        } else if (after == null) {
            place.report(
                    Rule.DEFAULT_REMOVED,
                    now.node(),
                    "the default " + Json.show(before)
                            + " is gone, so an object that leaves the field out has no value");
        } else if (!Json.same(before, after)) {
            place.report(
                    Rule.DEFAULT_CHANGED,
                    Json.detail(after),
                    after,
                    "the default was " + Json.show(before) + " and is now " + Json.show(after)
                            + ", so an object that leaves the field out means something else");
        }
    }

    private static void defaultAdded(SchemaNode now, Place place) {
        Node value = now.get("default");
        if (value != null) {
            place.report(
                    Rule.DEFAULT_ADDED,
                    Json.detail(value),
                    value,
                    "stored objects that lack the field now read as " + Json.show(value)
                            + ": check that this is what its absence meant");
        }
    }

    private static void object(SchemaNode old, SchemaNode now, Place place) {
        embeddedResource(old, now, place);
        for (String name : old.declaredFields(now)) {
            field(name, old, now, place.field(name));
        }
        required(old, now, place);

        SchemaNode before = old.otherFields();
        SchemaNode after = now.otherFields();
        if (before != null && after == null) {
            pruned(now, place);
        } else if (before != null && after != null) {
            compare(before, after, place.otherFields());
        }

        String was = Json.text(old.get(MAP_TYPE), "granular");
        String is = Json.text(now.get(MAP_TYPE), "granular");
        if (!was.equals(is)) {
            place.report(
                    Rule.MAP_TYPE_CHANGED,
                    now.at(MAP_TYPE),
                    "the map type was " + Json.show(was) + " and is now " + Json.show(is)
                            + ", so server-side apply merges it differently");
        }
    }

    private static void pruned(SchemaNode now, Place place) {
        place.report(
                Rule.UNKNOWN_FIELDS_PRUNED,
                now.node(),
                "fields that the schema does not declare are no longer kept, so stored objects lose them");
    }

    private static void embeddedResource(SchemaNode old, SchemaNode now, Place place) {
        if (now.isResource() && !old.isResource()) {
            place.report(
                    Rule.EMBEDDED_RESOURCE_CHANGED,
                    now.at(SchemaNode.EMBEDDED),
                    "it is now an embedded resource, so a value without an apiVersion and a kind is refused");
        } else if (old.isResource()
                && !now.isResource()
                && !(now.preserves() && !now.declaredFields().contains("metadata"))) {
            place.report(
                    Rule.EMBEDDED_RESOURCE_CHANGED,
                    now.node(),
                    "it is no longer an embedded resource, so what the schema does not declare of its apiVersion, kind"
                            + " and metadata is pruned");
        }
    }

    private static void field(String name, SchemaNode oldParent, SchemaNode parent, Place place) {
        SchemaNode old = oldParent.field(name);
        SchemaNode now = parent.field(name);
        if (now == null) {
            place.report(
                    Rule.FIELD_REMOVED,
                    parent.at("properties"),
                    "the field is gone, so stored objects lose its value and what clients send is pruned");
        } else if (old == null) {
            defaultAdded(now, place);
        } else if (!now.isDeclared() && now.preserves() && !now.isBuiltIn()) {
            place.report(
                    Rule.FIELD_UNDECLARED,
                    parent.at("properties"),
                    "the field is no longer declared, but is kept as an unknown one: check that it is still honoured");
            defaults(old, now, place);
        } else {
            compare(old, now, place);
        }
    }

    private static void required(SchemaNode old, SchemaNode now, Place place) {
        Set<String> names = now.required();
        names.removeAll(old.required());
        for (String name : names) {
            SchemaNode field = now.field(name);
            // The server fills in a default before it validates, and gives every whole object these three fields.
            boolean isAlwaysThere = (field != null && field.get("default") != null)
                    || (old.isResource()
                            && SchemaNode.RESOURCE_FIELDS.contains(name)
                            && (place.path().isEmpty() || !name.equals("metadata")));
            if (!isAlwaysThere) {
                place.field(name)
                        .report(
                                Rule.FIELD_REQUIRED,
                                now.at("required"),
                                "the field is now required, so an object without it is refused");
            }
        }
    }

    private static void list(SchemaNode old, SchemaNode now, Place place) {
        String was = Json.text(old.get(LIST_TYPE), "atomic");
        String is = Json.text(now.get(LIST_TYPE), "atomic");
        Set<String> keys = Json.texts(now.get(LIST_KEYS));
        String detail = is + (keys.isEmpty() ? "" : ":" + String.join("+", keys));
        if (!was.equals(is)) {
            place.report(
                    Rule.LIST_TYPE_CHANGED,
                    detail,
                    now.at(LIST_TYPE),
                    "the list type was " + Json.show(was) + " and is now " + Json.show(is)
                            + ", so server-side apply merges it differently"
                            + (is.equals("atomic") ? "" : ", and duplicates are refused"));
        } else if (!keys.equals(Json.texts(old.get(LIST_KEYS)))) {
            place.report(
                    Rule.LIST_TYPE_CHANGED,
                    detail,
                    now.at(LIST_KEYS),
                    "the list's keys were " + Json.show(old.get(LIST_KEYS)) + " and are now "
                            + Json.show(now.get(LIST_KEYS))
                            + ", so other items count as duplicates, and server-side apply merges it differently");
        }
        compare(old.items(), now.items(), place.items());
    }
}
