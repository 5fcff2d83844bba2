package io.kindsmith.testkit.internal.roundtrip;

import io.kindsmith.validation.internal.schema.Schema;
import io.kindsmith.validation.internal.schema.SchemaValidator;
import io.kindsmith.validation.internal.schema.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One node of a schema, as a generator reads it.
 *
 * @param schema judges a value
 * @param keywords guide the making of one
 * @param rules its CEL rules, or else those of the nearest ancestor that has any
 */
record Field(Schema schema, Map<String, @Nullable Object> keywords, List<@Nullable Object> rules) {
    private static final Pattern LITERAL = Pattern.compile("'([^']*)'|\"+([^\"]*)\"+");
    private static final Set<String> RESOURCE_FIELDS = Set.of("apiVersion", "kind", "metadata");

    static Field root(@Nullable Object openApi) {
        return of(Schema.root(openApi), openApi, List.of());
    }

    private static Field of(Schema schema, @Nullable Object tree, List<@Nullable Object> inherited) {
        List<@Nullable Object> own = Trees.list(tree, "x-kubernetes-validations");
        return new Field(schema, Trees.map(tree), own.isEmpty() ? inherited : own);
    }

    /** The strings in the rules. */
    List<String> literals() {
        return rules.stream()
                .flatMap(rule -> LITERAL.matcher(Trees.text(rule, "rule")).results())
                .map(match -> Objects.requireNonNullElse(match.group(1), match.group(2)))
                .map(literal -> literal.replace("\\\\", "\\"))
                .toList();
    }

    /** Such as {@code spec.ports[*].name}. */
    String place() {
        return schema.place;
    }

    /** Whether one place is the other, or lies around it. */
    static boolean encloses(String outer, String inner) {
        return inner.equals(outer) || inner.startsWith(outer + ".") || inner.startsWith(outer + "[");
    }

    /** The declared fields, without the three that every resource has. */
    List<String> names() {
        return schema.properties.keySet().stream()
                .filter(name -> !(schema.resource && RESOURCE_FIELDS.contains(name)))
                .toList();
    }

    /** A declared field or a map's entry, or null if the schema says nothing of it. */
    @Nullable
    Field child(String name) {
        Schema property = schema.properties.get(name);
        return property == null ? values() : of(property, Trees.get(keywords.get("properties"), name), rules);
    }

    @Nullable
    Field values() {
        return schema.values == null ? null : of(schema.values, keywords.get("additionalProperties"), rules);
    }

    @Nullable
    Field items() {
        return schema.items == null ? null : of(schema.items, keywords.get("items"), rules);
    }

    /** All fields below this one, parents first. */
    Stream<Field> descendants() {
        return Stream.concat(names().stream().map(this::child), Stream.of(values(), items()))
                .filter(Objects::nonNull)
                .flatMap(child -> Stream.concat(Stream.of(child), child.descendants()));
    }

    boolean requires(String name) {
        return Trees.list(keywords, "required").contains(name);
    }

    boolean flag(String keyword) {
        return keywords.get(keyword) instanceof Boolean flag && flag;
    }

    long limit(String keyword, long absent) {
        return keywords.get(keyword) instanceof Number number ? number.longValue() : absent;
    }

    /** Whether a value passes the OpenAPI keywords. CEL rules are not run. */
    boolean accepts(@Nullable Object value) {
        return SchemaValidator.validate(schema, null, value, "").isEmpty();
    }

    /** This field with the keywords of its allOf, and of one alternative of its anyOf and oneOf, merged in. */
    Field narrowed(Random random) {
        return new Field(schema, narrowed(keywords, random), rules);
    }

    private static Map<String, @Nullable Object> narrowed(Map<String, @Nullable Object> keywords, Random random) {
        List<@Nullable Object> chosen = new ArrayList<>(Trees.list(keywords, "allOf"));
        for (String junctor : List.of("anyOf", "oneOf")) {
            List<@Nullable Object> alternatives = Trees.list(keywords, junctor);
            if (!alternatives.isEmpty()) {
                chosen.add(alternatives.get(random.nextInt(alternatives.size())));
            }
        }
        Map<String, @Nullable Object> result = keywords;
        for (Object more : chosen) {
            result = merged(result, narrowed(Trees.map(more), random));
        }
        return result;
    }

    private static Map<String, @Nullable Object> merged(
            Map<String, @Nullable Object> base, Map<String, @Nullable Object> more) {
        Map<String, @Nullable Object> result = new LinkedHashMap<>(base);
        more.forEach((keyword, value) -> {
            if (value instanceof Map) {
                result.put(keyword, merged(Trees.map(base.get(keyword)), Trees.map(value)));
            } else if (keyword.equals("required")) {
                List<@Nullable Object> both = new ArrayList<>(Trees.list(base, keyword));
                both.addAll(Trees.list(value));
                result.put(keyword, both);
            } else {
                result.put(keyword, value);
            }
        });
        return result;
    }
}
