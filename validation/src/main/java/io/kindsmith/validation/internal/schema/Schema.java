package io.kindsmith.validation.internal.schema;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.kindsmith.validation.internal.text.Lazy;
import io.kindsmith.validation.internal.text.Regexes;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One node of a CRD's OpenAPI schema. Immutable. */
public final class Schema {
    /** Where the node is, such as {@code spec.ports[*].name}; empty at the root. */
    public final String place;

    public final String type;
    public final String format;
    public final boolean intOrString;
    public final boolean keepsUnknown;
    /** Whether the value is a whole object, with apiVersion, kind and metadata. */
    public final boolean resource;

    public final Map<String, Schema> properties;
    /** The schema of a map's values. */
    public final @Nullable Schema values;

    public final @Nullable Schema items;
    /** "set", "map", or anything else for a plain list. */
    public final String listType;

    public final List<String> listKeys;
    public final List<Rule> rules;
    /** Whether this node or one below it has rules. */
    public final boolean hasRules;

    final boolean nullable;
    final @Nullable Object defaultValue;
    final List<Schema> allOf;
    final List<Schema> anyOf;
    final List<Schema> oneOf;
    final @Nullable Schema not;
    /** The node as the CRD has it, for the keywords that have no field here. */
    final Map<String, @Nullable Object> keywords;

    private final Supplier<Pattern> pattern = Lazy.of(this::compilePattern);

    private Schema(@Nullable Object tree, String place, boolean root) {
        this.place = place;
        keywords = Trees.map(tree);
        type = Trees.text(tree, "type");
        format = Trees.text(tree, "format");
        nullable = Trees.flag(tree, "nullable");
        defaultValue = keywords.get("default");
        intOrString = Trees.flag(tree, "x-kubernetes-int-or-string");
        keepsUnknown = Trees.flag(tree, "x-kubernetes-preserve-unknown-fields");
        resource = root || Trees.flag(tree, "x-kubernetes-embedded-resource");
        listType = Trees.text(tree, "x-kubernetes-list-type");
        listKeys = Trees.strings(tree, "x-kubernetes-list-map-keys");
        rules = Trees.list(tree, "x-kubernetes-validations").stream()
                .map(Rule::of)
                .toList();
        Map<String, Schema> fields = new LinkedHashMap<>();
        Trees.map(keywords.get("properties"))
                .forEach((name, field) -> fields.put(name, new Schema(field, Trees.child(place, name), false)));
        properties = Collections.unmodifiableMap(fields);
        values = optional(keywords.get("additionalProperties"), place + "[*]");
        items = optional(keywords.get("items"), place + "[*]");
        not = optional(keywords.get("not"), place);
        allOf = alternatives(keywords.get("allOf"), place);
        anyOf = alternatives(keywords.get("anyOf"), place);
        oneOf = alternatives(keywords.get("oneOf"), place);
        hasRules = !rules.isEmpty() || children().anyMatch(child -> child.hasRules);
    }

    public static Schema root(@Nullable Object openApi) {
        return new Schema(openApi, "", true);
    }

    private static @Nullable Schema optional(@Nullable Object tree, String place) {
        return tree instanceof Map ? new Schema(tree, place, false) : null;
    }

    private static List<Schema> alternatives(@Nullable Object trees, String place) {
        return Trees.list(trees).stream()
                .map(tree -> new Schema(tree, place, false))
                .toList();
    }

    /** Returns the schemas of fields, map values and list items. */
    public Stream<Schema> children() {
        return Stream.concat(
                properties.values().stream(), Stream.of(values, items).filter(Objects::nonNull));
    }

    /** Returns the schema of a field or a map's entry, or null if there is none. */
    public @Nullable Schema field(String name) {
        return properties.getOrDefault(name, values);
    }

    /** Returns the path of a field or map entry as the server writes it outside OpenAPI's own checks. */
    public String pathOf(String path, String name) {
        return properties.containsKey(name) ? Trees.child(path, name) : path + "[" + name + "]";
    }

    /** Returns what tells an item from the others: in a map list its keys, and otherwise the item itself. */
    @Nullable
    Object identity(@Nullable Object item) {
        if (!listType.equals("map")) {
            return item;
        }
        Map<String, @Nullable Object> keys = new TreeMap<>(Trees.map(item));
        keys.keySet().retainAll(listKeys);
        return keys;
    }

    /** Calls the visitor with this value and then with each one within it that has a schema. */
    void walk(@Nullable Object value, String path, Visitor visitor) {
        visitor.visit(this, value, path);
        Trees.map(value).forEach((name, child) -> {
            Schema field = field(name);
            if (field != null) {
                field.walk(child, pathOf(path, name), visitor);
            }
        });
        List<@Nullable Object> list = Trees.list(value);
        for (int i = 0; items != null && i < list.size(); i++) {
            items.walk(list.get(i), path + "[" + i + "]", visitor);
        }
    }

    interface Visitor {
        void visit(Schema schema, @Nullable Object value, String path);
    }

    boolean matchesPattern(String text) {
        return !keywords.containsKey("pattern") || pattern.get().matcher(text).find();
    }

    /** Adds a problem for each pattern, here or below, that does not compile. */
    public void compilePatterns(List<String> problems) {
        try {
            var unused = matchesPattern("");
        } catch (UnusableSchemaException e) {
            problems.add(e.getMessage());
        }
        Stream.of(children(), allOf.stream(), anyOf.stream(), oneOf.stream(), Stream.ofNullable(not))
                .flatMap(schemas -> schemas)
                .forEach(schema -> schema.compilePatterns(problems));
    }

    private Pattern compilePattern() {
        try {
            return Regexes.compile(Trees.text(keywords, "pattern"));
        } catch (PatternSyntaxException e) {
            throw new UnusableSchemaException("the pattern at " + place + " (" + e.getMessage() + ")");
        }
    }
}
