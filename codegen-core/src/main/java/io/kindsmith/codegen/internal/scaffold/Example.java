package io.kindsmith.codegen.internal.scaffold;

import static io.kindsmith.codegen.internal.scaffold.Crd.entries;
import static io.kindsmith.codegen.internal.scaffold.Crd.isTrue;
import static io.kindsmith.codegen.internal.scaffold.Crd.items;

import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.yaml.internal.Location;
import io.kindsmith.yaml.internal.Node;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The smallest object that a schema allows: its required fields, with values within their limits. */
final class Example {

    private static final Location NOWHERE = new Location("example", 1, 1);
    /** More than anyone would want in an example, whatever the schema asks for. */
    private static final int MAX_SIZE = 100;

    private final List<String> doubts = new ArrayList<>();
    private final String yaml;

    private Example(Kind kind, Node schema) {
        Map<String, Node> object = new LinkedHashMap<>();
        object.put("apiVersion", scalar(kind.groupVersion().toString()));
        object.put("kind", scalar(kind.name()));
        Node name = Crd.at(schema, "properties", "metadata", "properties", "name");
        object.put(
                "metadata",
                mapping(Map.of("name", name == null ? scalar("example") : value(name, "metadata.name", 0))));
        Node merged = withBranches(schema);
        Set<String> fields = required(merged);
        if (Crd.at(schema, "properties", "spec") != null) {
            fields.add("spec");
        }
        fields.removeAll(object.keySet());
        fields.forEach(field -> object.put(field, field(merged, field, "", 0)));
        doubtRules(merged, "the object");
        this.yaml = YamlWriter.write(mapping(object));
    }

    static Example of(Kind kind, Node schema) {
        return new Example(kind, schema);
    }

    static Example withMessage(Kind kind) {
        Node message = mapping(Map.of("type", scalar("string"), "example", scalar("Hello")));
        Node spec = mapping(Map.of(
                "type", scalar("object"),
                "required", new Node.Sequence(List.of(scalar("message")), NOWHERE),
                "properties", mapping(Map.of("message", message))));
        return new Example(kind, mapping(Map.of("properties", mapping(Map.of("spec", spec)))));
    }

    String yaml() {
        return yaml;
    }

    /** Returns the places whose rules could not be taken into account. */
    List<String> doubts() {
        return doubts.stream().distinct().toList();
    }

    /** The index tells a list's items apart, for lists that must be sets or maps. */
    private Node value(Node written, String path, int index) {
        Node schema = withBranches(written);
        doubtRules(schema, path);
        List<Node> allowed = items(schema.get("enum")).stream()
                .filter(value -> value.toJava() != null)
                .toList();
        Node given = schema.get("default") != null ? schema.get("default") : schema.get("example");
        String type = Objects.requireNonNullElse(schema.text("type"), "");
        // Examples are not validated by the server, so only one that nothing limits is trusted.
        boolean trusted = schema.get("default") != null
                || (type.equals("string") && entries(schema).size() == 2 && schema.text("example") != null);
        if (given != null && trusted && index == 0 && !type.equals("object")) {
            return given;
        } else if (!allowed.isEmpty()) {
            return allowed.get(index % allowed.size());
        }
        return switch (type) {
            case "string" ->
                scalar(Strings.sample(schema, index).orElseGet(() -> {
                    doubts.add(path);
                    return "example";
                }));
            case "integer", "number" -> scalar(number(schema, type.equals("integer"), index));
            case "boolean" -> scalar(index > 0);
            case "array" -> list(schema, path);
            default ->
                isTrue(schema, "x-kubernetes-int-or-string")
                        ? scalar(number(schema, true, index))
                        : object(schema, path, index);
        };
    }

    private Node object(Node schema, String path, int index) {
        Map<String, Node> object = new LinkedHashMap<>();
        if (isTrue(schema, "x-kubernetes-embedded-resource")) {
            object.put("apiVersion", scalar("v1"));
            object.put("kind", scalar("ConfigMap"));
            object.put("metadata", mapping(Map.of("name", scalar("example"))));
        }
        Set<String> names = required(schema);
        List<String> optional =
                new ArrayList<>(entries(schema.get("properties")).keySet());
        for (int i = 0; names.size() < size(schema, "minProperties"); i++) {
            names.add(i < optional.size() ? optional.get(i) : "key" + i);
        }
        names.removeAll(object.keySet());
        for (String name : names) {
            object.put(name, field(schema, name, path + ".", index));
        }
        return mapping(object);
    }

    private Node field(Node owner, String name, String prefix, int index) {
        Node schema = entries(owner.get("properties")).getOrDefault(name, owner.get("additionalProperties"));
        return schema instanceof Node.Mapping ? value(schema, prefix + name, index) : scalar("example");
    }

    private Node list(Node schema, String path) {
        Node item = Objects.requireNonNullElse(schema.get("items"), mapping(Map.of()));
        List<Node> list = new ArrayList<>();
        for (int i = 0; i < size(schema, "minItems"); i++) {
            list.add(value(item, path + "[]", i));
        }
        return new Node.Sequence(list, NOWHERE);
    }

    /** The allowed number nearest to 1. */
    private static BigDecimal number(Node schema, boolean integer, int index) {
        Optional<BigDecimal> min = limit(schema, "minimum");
        Optional<BigDecimal> max = limit(schema, "maximum");
        BigDecimal step =
                limit(schema, "multipleOf").filter(it -> it.signum() > 0).orElse(BigDecimal.ONE);
        BigDecimal value = step.multiply(BigDecimal.valueOf(index + 1L));
        int below = isTrue(schema, "exclusiveMinimum") ? 1 : 0;
        int above = isTrue(schema, "exclusiveMaximum") ? -1 : 0;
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

    private void doubtRules(Node schema, String path) {
        if (schema.get("x-kubernetes-validations") != null || schema.get("not") != null) {
            doubts.add(path);
        }
    }

    /** Lays all of {@code allOf}, and the first choice of {@code oneOf} and {@code anyOf}, over a schema. */
    private static Node withBranches(Node schema) {
        Node merged = schema;
        for (Node branch : Stream.of(
                        items(schema.get("allOf")).stream(),
                        items(schema.get("oneOf")).stream().limit(1),
                        items(schema.get("anyOf")).stream().limit(1))
                .flatMap(branches -> branches)
                .toList()) {
            merged = merge(merged, withBranches(branch));
        }
        return merged;
    }

    private static Node merge(Node base, Node branch) {
        if (!(base instanceof Node.Mapping) || !(branch instanceof Node.Mapping)) {
            return branch;
        }
        Map<String, Node> merged = new LinkedHashMap<>(entries(base));
        entries(branch)
                .forEach((key, value) -> merged.merge(
                        key,
                        value,
                        (first, second) -> key.equals("required") && first instanceof Node.Sequence
                                ? new Node.Sequence(
                                        Stream.concat(items(first).stream(), items(second).stream())
                                                .toList(),
                                        NOWHERE)
                                : merge(first, second)));
        return mapping(merged);
    }

    static Set<String> required(Node schema) {
        Set<String> names = new LinkedHashSet<>();
        items(schema.get("required")).forEach(name -> names.add(String.valueOf(name.toJava())));
        return names;
    }

    static Optional<BigDecimal> limit(Node schema, String keyword) {
        return schema.get(keyword) instanceof Node.Scalar scalar && scalar.value() instanceof Number number
                ? Optional.of(new BigDecimal(number.toString()))
                : Optional.empty();
    }

    private static int size(Node schema, String keyword) {
        return limit(schema, keyword)
                .orElse(BigDecimal.ZERO)
                .min(BigDecimal.valueOf(MAX_SIZE))
                .intValue();
    }

    private static Node mapping(Map<String, Node> entries) {
        return new Node.Mapping(entries, NOWHERE);
    }

    private static Node scalar(@Nullable Object value) {
        return new Node.Scalar(value, NOWHERE);
    }
}
