package io.kindsmith.codegen.internal.input.schema;

import io.kindsmith.codegen.internal.model.Schema;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Folds {@code allOf}, {@code anyOf} and {@code oneOf} into one schema. */
enum SchemaCombiner {
    /**
     * The result may allow more than the parts do, never less, so a model holds every valid object. For the same reason
     * {@code not} needs no folding.
     */
    EVERY_BRANCH,

    /** The result is as narrow as it can be made, so a value that is made up to fit it is likely to be valid. */
    FIRST_BRANCH;

    /** Returns a schema for the values that match every part. Where parts disagree, a model follows the earlier one. */
    Schema all(List<Schema> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        Schema first = parts.get(0);
        Schema typed = parts.stream()
                .filter(part -> part.type() == Schema.Type.REFERENCE)
                .findFirst()
                .or(() -> parts.stream()
                        .filter(part -> part.type() != Schema.Type.ANY)
                        .findFirst())
                .orElse(first);
        // A part without a type only constrains fields: it does not declare them.
        Set<String> declared = new HashSet<>(first.properties().keySet());
        parts.stream()
                .filter(part -> part.type() == Schema.Type.OBJECT)
                .forEach(part -> declared.addAll(part.properties().keySet()));
        Map<String, Schema> properties = new LinkedHashMap<>();
        propertiesByName(parts).forEach((name, schemas) -> {
            if (this == FIRST_BRANCH || declared.contains(name)) {
                properties.put(name, all(schemas));
            }
        });
        Set<String> required = new LinkedHashSet<>();
        Map<String, Object> keywords = new LinkedHashMap<>();
        List<Object> enumValues = new ArrayList<>();
        for (Schema part : parts) {
            required.addAll(part.required());
            // A branch repeats a limit only to tighten it.
            part.keywords().forEach(this == FIRST_BRANCH ? keywords::put : keywords::putIfAbsent);
            if (enumValues.isEmpty()) {
                enumValues.addAll(part.enumValues());
            } else if (!part.enumValues().isEmpty()) {
                enumValues.retainAll(new HashSet<>(part.enumValues()));
            }
        }
        List<Schema> elements = present(parts, Schema::element);
        return Schema.builder(typed.type(), first.position())
                .format(firstOf(present(parts, Schema::format)))
                .description(firstOf(present(parts, Schema::description)))
                .nullable(first.nullable() || typed.nullable())
                .properties(properties)
                .required(required)
                .element(elements.isEmpty() ? null : all(elements))
                .preservesUnknownFields(parts.stream().anyMatch(Schema::preservesUnknownFields))
                .embeddedResource(parts.stream().anyMatch(Schema::embeddedResource))
                .enumValues(enumValues)
                .keywords(keywords)
                .reference(typed.reference())
                .build();
    }

    /** Returns a schema for the values that match at least one branch. */
    Schema any(List<Schema> branches) {
        if (branches.size() == 1 || this == FIRST_BRANCH) {
            return branches.get(0);
        }
        Schema first = branches.get(0);
        Map<String, Schema> properties = new LinkedHashMap<>();
        propertiesByName(branches)
                .forEach((name, schemas) ->
                        properties.put(name, schemas.size() == branches.size() ? any(schemas) : loosen(any(schemas))));
        Set<String> required = new LinkedHashSet<>(first.required());
        Map<String, Object> keywords = new LinkedHashMap<>(first.keywords());
        Set<Object> enumValues = new LinkedHashSet<>();
        for (Schema branch : branches) {
            required.retainAll(branch.required());
            keywords.entrySet().retainAll(branch.keywords().entrySet());
            enumValues.addAll(branch.enumValues());
        }
        List<Schema> elements = present(branches, Schema::element);
        Schema.Type type = commonType(branches);
        return Schema.builder(type, first.position())
                .format(agree(branches, Schema::format) ? first.format() : null)
                .description(agree(branches, Schema::description) ? first.description() : null)
                .nullable(branches.stream().anyMatch(Schema::nullable))
                .properties(properties)
                .required(required)
                .element(elements.size() == branches.size() ? any(elements) : null)
                .preservesUnknownFields(branches.stream().anyMatch(Schema::preservesUnknownFields))
                .embeddedResource(branches.stream().allMatch(Schema::embeddedResource))
                .enumValues(
                        branches.stream().anyMatch(b -> b.enumValues().isEmpty()) ? List.of() : List.copyOf(enumValues))
                .keywords(keywords)
                .reference(type == Schema.Type.REFERENCE ? first.reference() : null)
                .build();
    }

    private static Schema.Type commonType(List<Schema> branches) {
        Set<Schema.Type> types = EnumSet.noneOf(Schema.Type.class);
        branches.forEach(branch -> types.add(branch.type()));
        if (types.size() == 1) {
            return agree(branches, Schema::reference) ? branches.get(0).type() : Schema.Type.ANY;
        }
        if (Set.of(Schema.Type.INTEGER, Schema.Type.STRING, Schema.Type.INT_OR_STRING)
                .containsAll(types)) {
            return Schema.Type.INT_OR_STRING;
        }
        return Set.of(Schema.Type.INTEGER, Schema.Type.NUMBER).containsAll(types)
                ? Schema.Type.NUMBER
                : Schema.Type.ANY;
    }

    /** Drops the constraints on a field that only some branches mention, since the others do not share them. */
    private static Schema loosen(Schema schema) {
        Map<String, Schema> properties = new LinkedHashMap<>();
        schema.properties().forEach((name, property) -> properties.put(name, loosen(property)));
        return schema.toBuilder()
                .format(null)
                .properties(properties)
                .required(Set.of())
                .element(schema.element() == null ? null : loosen(schema.element()))
                .enumValues(List.of())
                .keywords(Map.of())
                .build();
    }

    private static Map<String, List<Schema>> propertiesByName(List<Schema> schemas) {
        Map<String, List<Schema>> byName = new LinkedHashMap<>();
        for (Schema schema : schemas) {
            schema.properties()
                    .forEach((name, property) ->
                            byName.computeIfAbsent(name, n -> new ArrayList<>()).add(property));
        }
        return byName;
    }

    private static <T> List<T> present(List<Schema> schemas, Function<Schema, @Nullable T> part) {
        return schemas.stream().map(part).filter(Objects::nonNull).toList();
    }

    private static @Nullable String firstOf(List<String> texts) {
        return texts.isEmpty() ? null : texts.get(0);
    }

    private static boolean agree(List<Schema> schemas, Function<Schema, @Nullable String> part) {
        return schemas.stream().map(part).distinct().count() == 1;
    }
}
