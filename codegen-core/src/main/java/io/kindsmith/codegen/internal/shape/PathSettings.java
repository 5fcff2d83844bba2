package io.kindsmith.codegen.internal.shape;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.classpath.Fabric8Names;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.shape.reuse.ExistingClass;
import io.kindsmith.codegen.internal.shape.reuse.UserClasses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The settings that are keyed by schema path, checked against the schemas. */
final class PathSettings {
    private static final String CLASS_NAMES = "classNames";
    private static final String EXISTING_CLASSES = "existingClasses";

    /**
     * A field that a key leads to or through.
     *
     * @param path the field's own path
     * @param valuePath where its value is declared, which differs if that is a component
     * @param value what lies at the bottom of the field's lists, maps and references
     */
    private record Step(SchemaPath path, SchemaPath valuePath, Schema value) {}

    private final Map<String, Kind> kinds = new TreeMap<>();
    private final Problems problems;
    private final Map<SchemaPath, String> classNames = new HashMap<>();
    private final Map<SchemaPath, ExistingClass> existingClasses = new HashMap<>();
    private final Set<SchemaPath> reached = new HashSet<>();

    PathSettings(Api api, ModelOptions options, UserClasses classes, Problems problems) {
        this.problems = problems;
        api.resources().stream()
                .map(Api.Resource::kind)
                .filter(kind -> kind.definition() instanceof Definition.FromSchema)
                .forEach(kind -> kinds.put(kind.id(), kind));
        new TreeMap<>(options.existingClasses()).forEach((key, name) -> addExistingClass(key, name, classes));
        new TreeMap<>(options.classNames()).forEach((key, name) -> {
            if (!kinds.containsKey(key)) {
                addClassName(key, name);
            }
        });
        options.existingClasses().keySet().forEach(key -> rejectKeysWithin(key, options));
    }

    @Nullable
    String className(SchemaPath path) {
        return classNames.isEmpty() ? null : classNames.get(path);
    }

    @Nullable
    ExistingClass existingClass(SchemaPath path) {
        return existingClasses.isEmpty() ? null : existingClasses.get(path);
    }

    /** Whether a setting names this place or one within it. Reusing a fabric8 class here would ignore that setting. */
    boolean reaches(SchemaPath path) {
        return !reached.isEmpty() && reached.contains(path);
    }

    /** Whether a path to this list or map means its elements. A path to a map of untyped values means the map. */
    static boolean passesThrough(Schema schema) {
        Schema element = schema.collectionElement();
        return element != null && (schema.type() == Schema.Type.ARRAY || element.type() != Schema.Type.ANY);
    }

    private void addClassName(String key, String name) {
        if (!name.matches("[A-Z]\\w{0,79}")) {
            report(
                    CLASS_NAMES,
                    "InvalidClassName",
                    "\"" + name + "\" cannot name " + key + ": use letters and digits, and start with a capital");
            return;
        }
        find(key, CLASS_NAMES).ifPresent(step -> {
            Schema value = step.value();
            if (SiteFinder.isEnum(value) || (value.type() == Schema.Type.OBJECT && value.collectionElement() == null)) {
                reached.add(step.valuePath());
                String other = classNames.put(step.valuePath(), name);
                if (other != null && !other.equals(name)) {
                    report(
                            CLASS_NAMES,
                            "ClassNamedTwice",
                            key + " is the schema " + step.valuePath() + ", which another path names " + other
                                    + ": keep one of the two");
                }
            } else {
                report(
                        CLASS_NAMES,
                        "NoClassAtPath",
                        key + " has no class to name: it is no object and no enum of strings");
            }
        });
    }

    private void addExistingClass(String key, String name, UserClasses classes) {
        if (kinds.containsKey(key)) {
            report(
                    EXISTING_CLASSES,
                    "ExistingClassForKind",
                    key + " is a whole kind: map one of its fields, or put @GenClient on " + name
                            + " and leave the kind's schema out");
            return;
        }
        Optional<Step> step = find(key, EXISTING_CLASSES);
        Optional<ClassName> type = classes.find(name);
        if (type.isEmpty()) {
            report(
                    EXISTING_CLASSES,
                    "UnknownClass",
                    "\"" + name + "\", for " + key + ", is neither on the compile class path nor in a source root:"
                            + " give a class's qualified name, or add the dependency that has it");
        } else if (step.isPresent()) {
            boolean fabric8 = Fabric8Names.isKubernetesModel(name);
            existingClasses.put(step.get().path(), new ExistingClass(type.get(), fabric8, List.of(), List.of()));
        }
    }

    private void rejectKeysWithin(String mapped, ModelOptions options) {
        Map.of(CLASS_NAMES, options.classNames(), EXISTING_CLASSES, options.existingClasses())
                .forEach((setting, entries) -> new TreeMap<>(entries)
                        .keySet().stream()
                                .filter(key -> key.equals(mapped) ? setting.equals(CLASS_NAMES) : isWithin(key, mapped))
                                .forEach(key -> report(
                                        setting,
                                        "PathNotGenerated",
                                        "nothing is generated for " + key + ", because existingClasses maps " + mapped
                                                + ": remove one of the two")));
    }

    private boolean isWithin(String key, String outer) {
        Kind kind = kindOf(key);
        if (kind == null || !key.startsWith(outer + ".") || kinds.containsKey(outer)) {
            return false;
        }
        // A dot may also be part of one field's name.
        List<Step> steps = walk(kind, key);
        return steps.containsAll(walk(kind, outer)) && spelling(kind, steps).equals(key);
    }

    private Optional<Step> find(String key, String setting) {
        Kind kind = kindOf(key);
        if (kind == null) {
            int dot = key.indexOf('.', key.lastIndexOf('/') + 1);
            String id = dot < 0 ? key : key.substring(0, dot);
            String advice = kinds.isEmpty()
                    ? "no kind comes from a schema"
                    : "did you mean " + nearest(id, kinds.keySet()) + key.substring(id.length()) + "?";
            report(setting, "UnknownSchemaPath", "\"" + key + "\" starts with no kind that has a schema: " + advice);
            return Optional.empty();
        }
        List<Step> steps = walk(kind, key);
        String found = spelling(kind, steps);
        if (!found.equals(key)) {
            String rest = key.substring(found.length() + 1);
            String missing = rest.split("\\.", -1)[0];
            Set<String> fields = fieldsAfter(kind, steps).keySet();
            String advice = fields.isEmpty()
                    ? found + " has no fields"
                    : "did you mean " + found + "." + nearest(missing, fields) + rest.substring(missing.length()) + "?";
            report(setting, "UnknownSchemaPath", "\"" + key + "\" matches no field: " + advice);
            return Optional.empty();
        }
        steps.subList(0, steps.size() - 1).forEach(step -> reached.add(step.valuePath()));
        reached.add(steps.get(steps.size() - 1).path());
        return Optional.of(steps.get(steps.size() - 1));
    }

    private @Nullable Kind kindOf(String key) {
        return kinds.values().stream()
                .filter(kind -> key.startsWith(kind.id() + "."))
                .findFirst()
                .orElse(null);
    }

    /** Follows the key as far as it leads. Where names have dots in them, the longest that fits is meant. */
    private static List<Step> walk(Kind kind, String key) {
        List<Step> steps = new ArrayList<>();
        SchemaPath path = SchemaPath.ofKind(kind.groupVersion(), kind.name());
        while (true) {
            String rest = key.substring(spelling(kind, steps).length()) + ".";
            Optional<Map.Entry<String, Schema>> field = fieldsAfter(kind, steps).entrySet().stream()
                    .filter(entry -> rest.startsWith("." + entry.getKey() + "."))
                    .max(Comparator.comparingInt(entry -> entry.getKey().length()));
            if (field.isEmpty()) {
                return steps;
            }
            Step step = step(path.child(field.get().getKey()), field.get().getValue(), definitionOf(kind));
            steps.add(step);
            path = step.valuePath();
        }
    }

    private static Step step(SchemaPath path, Schema field, Definition.FromSchema definition) {
        SchemaPath valuePath = path;
        Schema value = field;
        int aliases = 0;
        while (true) {
            Schema element = value.element();
            String reference = value.reference();
            if (element != null && passesThrough(value)) {
                value = element;
            } else if (reference != null && aliases++ < Schema.MAX_ALIASES) {
                valuePath = SchemaPath.ofComponent(path.groupVersion(), reference);
                value = definition.components().getOrDefault(reference, value);
            } else {
                return new Step(path, valuePath, value);
            }
        }
    }

    private static Map<String, Schema> fieldsAfter(Kind kind, List<Step> steps) {
        if (!steps.isEmpty()) {
            return steps.get(steps.size() - 1).value().properties();
        }
        Definition.FromSchema definition = definitionOf(kind);
        Map<String, Schema> fields =
                new HashMap<>(definition.root().resolve(definition.components()).properties());
        fields.keySet().removeAll(Set.of("apiVersion", "kind", "metadata"));
        return fields;
    }

    private static Definition.FromSchema definitionOf(Kind kind) {
        return (Definition.FromSchema) kind.definition();
    }

    private static String spelling(Kind kind, List<Step> steps) {
        StringBuilder key = new StringBuilder(kind.id());
        steps.forEach(step -> key.append('.').append(step.path().name()));
        return key.toString();
    }

    private static String nearest(String wrong, Collection<String> choices) {
        return choices.stream()
                .sorted()
                .min(Comparator.comparingInt(choice -> editDistance(wrong, choice)))
                .orElseThrow();
    }

    private static int editDistance(String a, String b) {
        int[] row = new int[b.length() + 1];
        Arrays.setAll(row, j -> j);
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }

    private void report(String setting, String tag, String message) {
        problems.add(Position.of(setting), tag, message);
    }
}
