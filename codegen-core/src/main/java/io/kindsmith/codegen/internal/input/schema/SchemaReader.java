package io.kindsmith.codegen.internal.input.schema;

import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.yaml.internal.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the tree of a JSON schema into a {@link Schema}. */
final class SchemaReader {
    private static final String PRESERVE = "x-kubernetes-preserve-unknown-fields";
    private static final Set<String> KEYWORDS = Set.of(
            "default",
            "minimum",
            "exclusiveMinimum",
            "maximum",
            "exclusiveMaximum",
            "multipleOf",
            "minLength",
            "maxLength",
            "pattern",
            "minItems",
            "maxItems",
            "uniqueItems",
            "minProperties",
            "maxProperties");

    /** No model depends on these, but a value that is made up does. */
    private static final Set<String> EXAMPLE_KEYWORDS = Set.of("example", "not", "x-kubernetes-validations");

    private static final Map<String, Schema.Type> TYPES = Map.of(
            "object", Schema.Type.OBJECT,
            "array", Schema.Type.ARRAY,
            "string", Schema.Type.STRING,
            "integer", Schema.Type.INTEGER,
            "number", Schema.Type.NUMBER,
            "boolean", Schema.Type.BOOLEAN);

    /** Null in a CRD, which has no references. */
    private final @Nullable Components components;

    private final SchemaCombiner combiner;

    SchemaReader(@Nullable Components components, SchemaCombiner combiner) {
        this.components = components;
        this.combiner = combiner;
    }

    /** Returns the finished schema of a kind, which is an object whether or not it says so. */
    static Schema root(Schema schema, Cursor cursor) {
        // The API server lets x-kubernetes-int-or-string pass here too.
        if (!Set.of(Schema.Type.OBJECT, Schema.Type.ANY, Schema.Type.INT_OR_STRING)
                .contains(schema.type())) {
            cursor.reportAt("type", "RootNotAnObject", "a resource is an object: write \"type: object\"");
        }
        return schema.withType(Schema.Type.OBJECT).tidy();
    }

    /**
     * Reads a schema, which still needs {@link Schema#tidy}.
     *
     * @param structural whether every field must state its type, as in a CRD outside {@code allOf} and its like
     */
    Schema read(Cursor cursor, boolean structural) {
        if (components != null && !components.admits(cursor)) {
            return Schema.of(Schema.Type.ANY, cursor.position());
        }
        Schema own = own(cursor, structural);
        if (!cursor.has("$ref") && !cursor.has("allOf") && !cursor.has("anyOf") && !cursor.has("oneOf")) {
            return checked(own, cursor, structural);
        }
        List<Schema> parts = new ArrayList<>(List.of(own));
        if (cursor.has("$ref") && components != null) {
            parts.add(components.refer(cursor));
        } else if (cursor.has("$ref")) {
            cursor.reportAt(
                    "$ref", "ReferenceInCrd", "a CRD cannot use \"$ref\": write the schema out, or use a YAML anchor");
            return own;
        }
        parts.addAll(branches(cursor, "allOf"));
        for (String junctor : List.of("anyOf", "oneOf")) {
            List<Schema> branches = branches(cursor, junctor);
            if (!branches.isEmpty()) {
                parts.add(combiner.any(branches.size() == 1 ? branches : resolved(branches, cursor)));
            }
        }
        // A reference with no more than a description or a default beside it stays a reference.
        boolean merges = parts.stream().filter(SchemaReader::hasShape).count() > 1;
        Schema folded = combiner.all(merges ? resolved(parts, cursor) : parts);
        // Constraints on a free-form value's fields or items do not make it an object or a list.
        boolean freeForm = own.type() == Schema.Type.ANY
                && own.preservesUnknownFields()
                && (folded.type() == Schema.Type.OBJECT || folded.type() == Schema.Type.ARRAY);
        return checked(freeForm ? folded.withType(Schema.Type.ANY) : folded, cursor, structural);
    }

    private static boolean hasShape(Schema schema) {
        return schema.type() == Schema.Type.REFERENCE || !schema.properties().isEmpty() || schema.element() != null;
    }

    private List<Schema> branches(Cursor cursor, String junctor) {
        List<Schema> branches = new ArrayList<>();
        for (Node branch : cursor.list(junctor)) {
            branches.add(read(cursor.enter(branch, ""), false));
        }
        return branches;
    }

    private List<Schema> resolved(List<Schema> schemas, Cursor cursor) {
        List<Schema> resolved = new ArrayList<>();
        for (Schema schema : schemas) {
            resolved.add(
                    components != null && schema.type() == Schema.Type.REFERENCE
                            ? components.resolve(schema, cursor)
                            : schema);
        }
        return resolved;
    }

    private static Schema checked(Schema schema, Cursor cursor, boolean structural) {
        if (structural && schema.type() == Schema.Type.ARRAY && !cursor.has("items")) {
            cursor.report("ArrayWithoutItems", "add \"items\" to say what the list holds");
        }
        if (structural && schema.type() == Schema.Type.ANY && !schema.preservesUnknownFields() && isUntyped(cursor)) {
            cursor.report("MissingType", "add \"type\", or \"" + PRESERVE + ": true\" to allow any value");
        }
        return schema;
    }

    /** False where a fault in the type, or in the schema as a whole, is already reported. */
    private static boolean isUntyped(Cursor cursor) {
        Node node = cursor.node();
        return node instanceof Node.Mapping
                ? !cursor.has("type") || "".equals(node.text("type"))
                : node instanceof Node.Scalar scalar && scalar.value() == null;
    }

    /** Reads all but references and junctors. */
    private Schema own(Cursor cursor, boolean structural) {
        Map<String, Schema> properties = new LinkedHashMap<>();
        for (Map.Entry<String, Node> property : cursor.entries("properties").entrySet()) {
            properties.put(
                    property.getKey(), read(cursor.enter(property.getValue(), "." + property.getKey()), structural));
        }
        boolean preserves = cursor.flag(PRESERVE);
        Schema.Type type = type(cursor, structural && !preserves);
        // On what is no list, the API server lets "items" be anything.
        boolean hasItems = type == Schema.Type.ARRAY
                || (type == Schema.Type.ANY && cursor.node().get("items") instanceof Node.Mapping);
        Schema element = hasItems ? items(cursor, structural) : null;
        if (element == null && type != Schema.Type.ARRAY) {
            element = values(cursor, structural);
            if (element != null && element.type() == Schema.Type.ANY && !properties.isEmpty()) {
                element = null;
                preserves = true;
            }
        }
        String description = cursor.text("description");
        return Schema.builder(type, cursor.position())
                .format(cursor.text("format"))
                .description(description == null ? cursor.text("title") : description)
                .nullable(cursor.flag("nullable")
                        || (components != null && typeNames(cursor).contains("null")))
                .properties(properties)
                .required(required(cursor))
                .element(element)
                .preservesUnknownFields(preserves)
                .embeddedResource(cursor.flag("x-kubernetes-embedded-resource"))
                .enumValues(enumValues(cursor))
                .keywords(keywords(cursor.node()))
                .build();
    }

    private Schema.Type type(Cursor cursor, boolean mayInfer) {
        // As in the API server's validation, the extension overrules "type". Go's IntOrString has only the format.
        if (cursor.flag("x-kubernetes-int-or-string")
                || (components != null && "int-or-string".equals(cursor.node().text("format")))) {
            return Schema.Type.INT_OR_STRING;
        }
        if (components != null && cursor.node().get("type") instanceof Node.Sequence) {
            List<Schema> choices = typeNames(cursor).stream()
                    .filter(name -> !name.equals("null"))
                    .map(name -> Schema.of(named(name, cursor), cursor.position()))
                    .toList();
            return choices.isEmpty() ? Schema.Type.ANY : combiner.any(choices).type();
        }
        if (cursor.node().get("type") instanceof Node.Sequence) {
            cursor.reportAt(
                    "type",
                    "UnknownType",
                    "\"type\" is a list: name one type, and add \"nullable: true\" to allow null");
            return Schema.Type.ANY;
        }
        String name = cursor.text("type");
        if (name != null) {
            return components != null && name.equals("null") ? Schema.Type.ANY : named(name, cursor);
        }
        // Where unknown fields are preserved, a schema with no type lets a value be anything, whatever its fields.
        if (mayInfer || (components != null && !cursor.flag(PRESERVE))) {
            if (cursor.has("properties") || cursor.has("additionalProperties")) {
                return Schema.Type.OBJECT;
            }
            return cursor.has("items") ? Schema.Type.ARRAY : Schema.Type.ANY;
        }
        return Schema.Type.ANY;
    }

    /** OpenAPI 3.1 lists several types where 3.0 has {@code nullable}. */
    private static List<String> typeNames(Cursor cursor) {
        return cursor.node().get("type") instanceof Node.Sequence names
                ? names.items().stream()
                        .map(name -> String.valueOf(name.toJava()))
                        .toList()
                : List.of();
    }

    private static Schema.Type named(String name, Cursor cursor) {
        Schema.Type type = TYPES.get(name);
        if (type == null) {
            cursor.reportAt(
                    "type",
                    "UnknownType",
                    Cursor.quote(name) + " is no type: write object, array, string, integer, number or boolean");
            return Schema.Type.ANY;
        }
        return type;
    }

    private @Nullable Schema items(Cursor cursor, boolean structural) {
        Node items = cursor.node().get("items");
        if (items instanceof Node.Sequence) {
            cursor.report(
                    items, "ItemsIsAList", "\"items\" is a list: write one schema for all items, without the dash");
            return null;
        }
        return items == null ? null : read(cursor.enter(items, "[]"), structural);
    }

    private @Nullable Schema values(Cursor cursor, boolean structural) {
        Node values = cursor.node().get("additionalProperties");
        if (values instanceof Node.Scalar scalar && scalar.value() instanceof Boolean allowed) {
            return allowed ? Schema.of(Schema.Type.ANY, InputFiles.position(values.location())) : null;
        }
        boolean empty =
                values instanceof Node.Mapping mapping && mapping.entries().isEmpty();
        return values == null ? null : read(cursor.enter(values, ".*"), structural && !empty);
    }

    private static Set<String> required(Cursor cursor) {
        if (!cursor.has("required")) {
            return Set.of();
        }
        if (cursor.node().get("required") instanceof Node.Scalar scalar && scalar.value() instanceof Boolean) {
            cursor.report(
                    scalar,
                    "WrongType",
                    "\"required\" is a boolean: list the field under \"required\" in the object that holds it");
            return Set.of();
        }
        Set<String> required = new LinkedHashSet<>();
        for (Node item : cursor.list("required")) {
            Object name = item.toJava();
            if (name instanceof String text) {
                required.add(text);
            } else if (name != null) {
                cursor.report(
                        item,
                        "WrongType",
                        "\"required\" holds " + Cursor.describe(item) + ": put the field's name in quotes");
            }
        }
        return required;
    }

    private static List<Object> enumValues(Cursor cursor) {
        List<Object> values = new ArrayList<>();
        for (Node item : cursor.list("enum")) {
            Object value = item.toJava();
            if (value != null) {
                values.add(value);
            }
        }
        return values;
    }

    private Map<String, Object> keywords(Node node) {
        Map<String, Object> keywords = new LinkedHashMap<>();
        if (node instanceof Node.Mapping mapping) {
            for (Map.Entry<String, Node> entry : mapping.entries().entrySet()) {
                boolean kept = KEYWORDS.contains(entry.getKey())
                        || (combiner == SchemaCombiner.FIRST_BRANCH && EXAMPLE_KEYWORDS.contains(entry.getKey()));
                Object value = kept ? entry.getValue().toJava() : null;
                if (value != null) {
                    keywords.put(entry.getKey(), value);
                }
            }
        }
        return keywords;
    }
}
