package io.kindsmith.codegen.internal.scaffold;

import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.yaml.internal.YamlWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The smallest object that a schema allows: its required fields, with values within their limits. */
final class Example {

    /** More than anyone would want in an example, whatever the schema asks for. */
    private static final int MAX_SIZE = 100;

    private final List<String> doubts = new ArrayList<>();
    private final String yaml;

    private Example(Kind kind, Schema schema) {
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("apiVersion", kind.groupVersion().toString());
        object.put("kind", kind.name());
        Schema metadata = schema.properties().get("metadata");
        Schema name = metadata == null ? null : metadata.properties().get("name");
        object.put("metadata", Map.of("name", name == null ? "example" : value(name, "metadata.name", 0)));
        Set<String> fields = new LinkedHashSet<>(schema.required());
        if (schema.properties().containsKey("spec")) {
            fields.add("spec");
        }
        fields.removeAll(object.keySet());
        fields.forEach(field -> object.put(field, field(schema, field, "", 0)));
        doubtRules(schema, "the object");
        this.yaml = YamlWriter.write(object);
    }

    static Example of(Kind kind, Schema schema) {
        return new Example(kind, schema);
    }

    /** For a new kind, which has no CRD yet: its schema here allows one spec. */
    static Example withMessage(Kind kind) {
        Schema spec = Schema.builder(Schema.Type.OBJECT, kind.position())
                .enumValues(List.of(Map.of("message", "Hello")))
                .build();
        return new Example(
                kind,
                Schema.builder(Schema.Type.OBJECT, kind.position())
                        .properties(Map.of("spec", spec))
                        .build());
    }

    String yaml() {
        return yaml;
    }

    /** Returns the places whose rules could not be taken into account. */
    List<String> doubts() {
        return doubts.stream().distinct().toList();
    }

    /** The index tells a list's items apart, for lists that must be sets or maps. */
    private Object value(Schema schema, String path, int index) {
        doubtRules(schema, path);
        // Examples are not validated by the server, so only one that nothing limits is trusted.
        boolean trusted = schema.type() == Schema.Type.STRING
                && schema.keywords().size() == 1
                && schema.keywords().get("example") instanceof String
                && schema.enumValues().isEmpty()
                && schema.format() == null
                && schema.description() == null;
        Object given = schema.keywords().get(trusted ? "example" : "default");
        if (given != null && index == 0 && schema.type() != Schema.Type.OBJECT) {
            return given;
        } else if (!schema.enumValues().isEmpty()) {
            return schema.enumValues().get(index % schema.enumValues().size());
        }
        return switch (schema.type()) {
            case STRING ->
                Strings.sample(schema, index).orElseGet(() -> {
                    doubts.add(path);
                    return "example";
                });
            case INTEGER, INT_OR_STRING, NUMBER -> number(schema, schema.type() != Schema.Type.NUMBER, index);
            case BOOLEAN -> index > 0;
            case ARRAY -> list(schema, path);
            case OBJECT, ANY, REFERENCE -> object(schema, path, index);
        };
    }

    private Object object(Schema schema, String path, int index) {
        Map<String, Object> object = new LinkedHashMap<>();
        if (schema.embeddedResource()) {
            object.put("apiVersion", "v1");
            object.put("kind", "ConfigMap");
            object.put("metadata", Map.of("name", "example"));
        }
        Set<String> names = new LinkedHashSet<>(schema.required());
        List<String> optional = List.copyOf(schema.properties().keySet());
        for (int i = 0; names.size() < size(schema, "minProperties"); i++) {
            names.add(i < optional.size() ? optional.get(i) : "key" + i);
        }
        names.removeAll(object.keySet());
        for (String name : names) {
            object.put(name, field(schema, name, path + ".", index));
        }
        return object;
    }

    private Object field(Schema owner, String name, String prefix, int index) {
        Schema schema = owner.properties().getOrDefault(name, owner.element());
        return schema == null ? "example" : value(schema, prefix + name, index);
    }

    private Object list(Schema schema, String path) {
        Schema item = Objects.requireNonNullElse(schema.element(), Schema.of(Schema.Type.ANY, schema.position()));
        List<Object> list = new ArrayList<>();
        for (int i = 0; i < size(schema, "minItems"); i++) {
            list.add(value(item, path + "[]", i));
        }
        return list;
    }

    /** The allowed number nearest to 1. */
    private static BigDecimal number(Schema schema, boolean integer, int index) {
        Optional<BigDecimal> min = schema.number("minimum");
        Optional<BigDecimal> max = schema.number("maximum");
        BigDecimal step =
                schema.number("multipleOf").filter(it -> it.signum() > 0).orElse(BigDecimal.ONE);
        BigDecimal value = step.multiply(BigDecimal.valueOf(index + 1L));
        int below = Objects.equals(schema.keywords().get("exclusiveMinimum"), true) ? 1 : 0;
        int above = Objects.equals(schema.keywords().get("exclusiveMaximum"), true) ? -1 : 0;
        if (min.isPresent() && step.compareTo(min.get()) < below) {
            BigDecimal steps = min.get().divide(step, 0, below > 0 ? RoundingMode.FLOOR : RoundingMode.CEILING);
            value = steps.add(BigDecimal.valueOf((long) below + index)).multiply(step);
        }
        if (max.isPresent() && value.compareTo(max.get()) > above) {
            BigDecimal steps = max.get().divide(step, 0, above < 0 ? RoundingMode.CEILING : RoundingMode.FLOOR);
            value = steps.add(BigDecimal.valueOf(above)).multiply(step);
            if (!integer && min.isPresent() && value.compareTo(min.get()) < below) {
                value = min.get().add(max.get()).multiply(new BigDecimal("0.5"));
            }
        }
        return new BigDecimal(value.stripTrailingZeros().toPlainString());
    }

    private void doubtRules(Schema schema, String path) {
        if (schema.keywords().containsKey("x-kubernetes-validations")
                || schema.keywords().containsKey("not")) {
            doubts.add(path);
        }
    }

    private static int size(Schema schema, String keyword) {
        return schema.number(keyword)
                .orElse(BigDecimal.ZERO)
                .min(BigDecimal.valueOf(MAX_SIZE))
                .intValue();
    }
}
