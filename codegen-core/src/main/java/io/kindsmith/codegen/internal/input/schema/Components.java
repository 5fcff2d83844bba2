package io.kindsmith.codegen.internal.input.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.yaml.internal.Node;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The named schemas of one OpenAPI document. Only those that a resource needs are read, and nothing is fetched. */
final class Components {
    /** What merging may read again. The documents of Kubernetes itself need none of it. */
    private static final int REPEATED_VALUES = 100_000;

    private final Node document;

    /** The keys that lead to the named schemas. */
    private final List<String> section;

    private final Map<String, Node> nodes;
    private final Problems problems;
    private final SchemaReader reader;
    private final Set<String> wanted = new HashSet<>();
    private final Deque<String> unread = new ArrayDeque<>();

    /** How many references are being written out, one within another. */
    private int inlining;

    private long repeatedValues;
    private boolean refused;

    Components(Node document, Problems problems) {
        this.document = document;
        this.section = OpenApiReader.isSwagger2(document) ? List.of("definitions") : List.of("components", "schemas");
        this.nodes = find(document, "#/" + String.join("/", section)) instanceof Node.Mapping schemas
                ? schemas.entries()
                : Map.of();
        this.problems = problems;
        this.reader = new SchemaReader(this, SchemaCombiner.EVERY_BRANCH);
    }

    String section() {
        return String.join(".", section);
    }

    Map<String, Node> nodes() {
        return nodes;
    }

    /** Returns what a reference such as {@code #/components/schemas/Widget} leads to within the document. */
    static @Nullable Node find(Node document, String reference) {
        if (!reference.startsWith("#/")) {
            return null;
        }
        Node node = document;
        for (String step : steps(reference)) {
            if (node instanceof Node.Sequence list && step.matches("\\d{1,9}")) {
                int index = Integer.parseInt(step);
                node = index < list.items().size() ? list.items().get(index) : null;
            } else if (node != null) {
                node = node.get(step);
            }
        }
        return node;
    }

    private static List<String> steps(String reference) {
        String pointer = reference.substring(2);
        try {
            pointer = URLDecoder.decode(pointer.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException notAnEscape) {
            // Then the percent sign is part of a name.
        }
        return Arrays.stream(pointer.split("/", -1))
                .map(step -> step.replace("~1", "/").replace("~0", "~"))
                .toList();
    }

    /** Reads the schema of a resource, following references until it has the object itself. */
    Schema root(Node node, String subject) {
        Cursor cursor = Cursor.root(node, subject, problems);
        Schema schema = reader.read(cursor, false);
        return SchemaReader.root(schema.type() == Schema.Type.REFERENCE ? resolve(schema, cursor) : schema, cursor);
    }

    /** Returns the schema that stands for the {@code $ref} of {@code cursor}. */
    Schema refer(Cursor cursor) {
        String reference = cursor.text("$ref");
        Node target = reference == null ? null : find(document, reference);
        if (reference == null || target == null) {
            if (reference != null) {
                reportBroken(cursor, reference);
            }
            return Schema.of(Schema.Type.ANY, cursor.position());
        }
        List<String> steps = steps(reference);
        if (!steps.subList(0, steps.size() - 1).equals(section)) {
            return inline(target, cursor);
        }
        String name = steps.get(section.size());
        if (wanted.add(name)) {
            unread.add(name);
        }
        return Schema.builder(Schema.Type.REFERENCE, cursor.position())
                .reference(name)
                .build();
    }

    static void reportBroken(Cursor cursor, String reference) {
        if (reference.startsWith("#")) {
            cursor.reportAt(
                    "$ref",
                    "BrokenReference",
                    Cursor.quote(reference) + " leads nowhere: correct it, or add what it names");
        } else {
            cursor.reportAt(
                    "$ref",
                    "ExternalReference",
                    Cursor.quote(reference)
                            + " lies outside this document, and nothing is fetched: copy what it names into the document");
        }
    }

    /** Writes out a schema of type {@code REFERENCE}, so that it can be merged with others. */
    Schema resolve(Schema reference, Cursor from) {
        Schema target = inline(Objects.requireNonNull(nodes.get(reference.reference())), from);
        return SchemaCombiner.EVERY_BRANCH.all(List.of(reference.withType(Schema.Type.ANY), target));
    }

    private Schema inline(Node target, Cursor from) {
        if (from.isWithin(target)) {
            return Schema.of(Schema.Type.ANY, from.position()); // Written out, it would have no end.
        }
        inlining++;
        Cursor cursor = from.enter(target, "");
        Schema schema = reader.read(cursor, false);
        if (schema.type() == Schema.Type.REFERENCE) {
            schema = resolve(schema, cursor);
        }
        inlining--;
        return schema;
    }

    /** Whether a schema may be read. References that are written out can multiply as YAML's aliases do. */
    boolean admits(Cursor cursor) {
        if (inlining == 0 || refused) {
            return inlining == 0;
        }
        repeatedValues += weight(cursor.node());
        if (cursor.depth() > InputFiles.NESTING || repeatedValues > REPEATED_VALUES) {
            refused = true;
            problems.add(
                    cursor.position(),
                    "RunawayReferences",
                    "written out, the references that \"allOf\", \"anyOf\" and \"oneOf\" combine are nested more than "
                            + InputFiles.NESTING + " deep or add more than " + REPEATED_VALUES
                            + " values: combine fewer of them");
        }
        return !refused;
    }

    /** Counts the values in a schema, apart from the schemas within it, which are counted when they are read. */
    private static long weight(Node schema) {
        long weight =
                schema instanceof Node.Mapping mapping ? 1 + mapping.entries().size() : 1;
        for (String key : List.of("enum", "required", "default", "type")) {
            weight += size(schema.get(key));
        }
        return weight;
    }

    private static long size(@Nullable Node node) {
        if (node instanceof Node.Mapping mapping) {
            return mapping.entries().values().stream()
                    .mapToLong(value -> 1 + size(value))
                    .sum();
        }
        return node instanceof Node.Sequence list
                ? list.items().stream().mapToLong(item -> 1 + size(item)).sum()
                : 0;
    }

    /** Reads every schema that those read so far refer to, directly or not. */
    Map<String, Schema> finish() {
        Map<String, Schema> schemas = new TreeMap<>();
        for (String name = unread.poll(); name != null; name = unread.poll()) {
            Cursor cursor = Cursor.root(Objects.requireNonNull(nodes.get(name)), name, problems);
            schemas.put(name, reader.read(cursor, false).tidy());
        }
        for (Map.Entry<String, Schema> entry : schemas.entrySet()) {
            if (isEndless(entry.getValue(), schemas)) {
                entry.setValue(entry.getValue().withType(Schema.Type.ANY).tidy());
            }
        }
        return Collections.unmodifiableMap(schemas);
    }

    /** A list or a map of itself has no Java type, since only a class can name itself. It becomes any value. */
    private static boolean isEndless(Schema start, Map<String, Schema> schemas) {
        Schema schema = start;
        for (int i = 0; i <= InputFiles.NESTING; i++) {
            if (schema == null || !schema.properties().isEmpty()) {
                return false;
            }
            schema = schema.reference() == null ? schema.element() : schemas.get(schema.reference());
        }
        return true;
    }
}
