package io.kindsmith.testkit.internal.roundtrip;

import io.kindsmith.validation.internal.schema.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes random values that pass a field's OpenAPI keywords. CEL rules are left to {@link ValidObjects}. */
final class Values {
    private static final int ATTEMPTS = 60;
    private static final List<String> KEY_PATTERNS = List.of("[a-z]{3}", "[a-z]{4}", "example\\.com/[a-z]{3}");

    /**
     * What to aim for.
     *
     * @param density the chance that an optional field is set
     * @param focus the place of a field that must be set, or ""
     * @param forRule whether a CEL rule has refused the last value
     */
    record Aim(double density, String focus, boolean forRule) {
        boolean leadsThrough(Field field) {
            return Field.encloses(field.place(), focus);
        }
    }

    /** No value was found for a field. */
    static final class NoValue extends Exception {
        private static final long serialVersionUID = 1;

        NoValue(Field field) {
            super(field.place(), null, false, false);
        }
    }

    private final Random random;
    private final Scalars scalars;
    private final Map<String, List<Object>> given;
    private final Map<String, Integer> timesChosen = new HashMap<>();

    /** {@code given} has the only values that some places may take. */
    Values(Random random, Map<String, List<Object>> given) {
        this.random = random;
        this.given = given;
        scalars = new Scalars(random);
    }

    @Nullable
    Object of(Field field, Aim aim) throws NoValue {
        if (given.containsKey(field.place())) {
            return choose(field, given.get(field.place()));
        }
        if (field.flag("nullable")
                && !aim.leadsThrough(field)
                && aim.density() < 1
                && random.nextInt(8) == 0
                && field.accepts(null)) {
            return null;
        }
        NoValue failure = new NoValue(field);
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            // Alternatives often forbid fields, so later attempts set fewer.
            Aim thinner = new Aim(aim.density() / (1 + attempt), aim.focus(), aim.forRule());
            Field narrowed = field.narrowed(random);
            try {
                Object value = propose(narrowed, thinner);
                if (field.accepts(value)) {
                    return value;
                }
            } catch (NoValue below) {
                if (narrowed.equals(field)) {
                    throw below;
                }
                failure = below;
            }
        }
        throw failure;
    }

    private @Nullable Object propose(Field field, Aim aim) throws NoValue {
        if (field.keywords().containsKey("enum")) {
            return choose(field, Trees.list(field.keywords(), "enum"));
        }
        String type = !field.schema().intOrString ? field.schema().type : random.nextBoolean() ? "integer" : "string";
        return switch (type) {
            case "object" -> object(field, aim);
            case "array" -> list(field, aim);
            case "string" -> scalars.string(field, aim.forRule());
            case "integer", "number" -> scalars.number(field, type.equals("integer"));
            case "boolean" -> choose(field, List.of(true, false));
            default -> field.schema().properties.isEmpty() && !field.schema().resource ? any(2) : object(field, aim);
        };
    }

    /** Each choice in turn, so that none is missed, and after that any. */
    private @Nullable Object choose(Field field, List<? extends @Nullable Object> choices) throws NoValue {
        if (choices.isEmpty()) {
            throw new NoValue(field);
        }
        int turn = timesChosen.merge(field.place(), 1, Integer::sum) - 1;
        Object choice = choices.get(turn < choices.size() ? turn : random.nextInt(choices.size()));
        return Trees.copyOf(Collections.singletonMap("copy", choice)).get("copy");
    }

    private Map<String, @Nullable Object> object(Field field, Aim aim) throws NoValue {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        if (field.schema().resource && !field.place().isEmpty()) {
            for (String name : List.of("apiVersion", "kind")) {
                Field declared = field.child(name);
                boolean fixed = declared != null && declared.keywords().containsKey("enum");
                object.put(
                        name,
                        fixed ? of(Objects.requireNonNull(declared), aim) : name.equals("kind") ? "ConfigMap" : "v1");
            }
            object.put("metadata", new LinkedHashMap<>(Map.of("name", scalars.sample("[a-z]{4}", 0))));
        }
        long min = field.limit("minProperties", 0);
        long max = field.limit("maxProperties", Long.MAX_VALUE);
        List<String> optional = new ArrayList<>();
        for (String name : field.names()) {
            Field child = Objects.requireNonNull(field.child(name));
            if (field.requires(name) || aim.leadsThrough(child)) {
                object.put(name, of(child, aim));
            } else {
                optional.add(name);
            }
        }
        Collections.shuffle(optional, random);
        for (String name : optional) {
            // An object with no spec says little, so few are made.
            double chance = field.place().isEmpty() ? Math.sqrt(aim.density()) : aim.density();
            if (object.size() < min || (object.size() < max && random.nextDouble() < chance)) {
                putIfPossible(object, name, Objects.requireNonNull(field.child(name)), aim);
            }
        }
        Field values = field.values();
        if (values != null || field.schema().keepsUnknown || field.flag("additionalProperties")) {
            long size = Math.min(max, Math.max(min, object.size() + size(values == null ? field : values, aim)));
            for (int i = 0; i < size + ATTEMPTS && object.size() < size; i++) {
                String key = scalars.sample(scalars.pick(KEY_PATTERNS), 0);
                if (values != null) {
                    putIfPossible(object, key, values, aim);
                } else if (!field.schema().properties.containsKey(key)) {
                    object.put(key, any(2));
                }
            }
        }
        return object;
    }

    private void putIfPossible(Map<String, @Nullable Object> object, String name, Field field, Aim aim) {
        try {
            object.put(name, of(field, aim));
        } catch (NoValue e) {
            // If this happens every time, the field is reported as one that was never set.
        }
    }

    private List<@Nullable Object> list(Field field, Aim aim) throws NoValue {
        Field items = field.items();
        List<@Nullable Object> list = new ArrayList<>();
        if (items == null) {
            return list;
        }
        long min = field.limit("minItems", 0);
        long size = Math.min(field.limit("maxItems", Long.MAX_VALUE), Math.max(min, size(items, aim)));
        boolean unique = field.schema().listType.matches("set|map");
        Set<@Nullable Object> identities = new HashSet<>();
        for (int i = 0; list.size() < size && i < (list.size() < min ? size + ATTEMPTS : size + 2); i++) {
            Object item = of(items, aim);
            if (!unique || identities.add(identity(field, item))) {
                list.add(item);
            }
        }
        return list;
    }

    private static @Nullable Object identity(Field list, @Nullable Object item) {
        return list.schema().listKeys.isEmpty()
                ? item
                : list.schema().listKeys.stream()
                        .map(key -> String.valueOf(Trees.get(item, key)))
                        .toList();
    }

    /** How many items or entries. Those inside other collections are fewer, or an object's size would explode. */
    private int size(Field element, Aim aim) {
        if (!aim.leadsThrough(element) && aim.density() < 1 && random.nextInt(aim.density() == 0 ? 1 : 5) == 0) {
            return 0;
        }
        if (aim.density() == 0) {
            return 1;
        }
        boolean nested = element.place().indexOf('[') != element.place().lastIndexOf('[');
        return nested ? 1 + random.nextInt(4) / 3 : 1 + random.nextInt(3);
    }

    private Object any(int depth) {
        return switch (random.nextInt(depth == 0 ? 4 : 6)) {
            case 0 -> scalars.sample("[a-z]{0,4}", 4);
            case 1 -> (long) random.nextInt(100);
            case 2 -> random.nextInt(100) + 0.5;
            case 3 -> random.nextBoolean();
            case 4 -> new ArrayList<>(List.of(any(depth - 1), any(depth - 1)).subList(0, random.nextInt(3)));
            default ->
                new LinkedHashMap<>(
                        random.nextInt(4) == 0 ? Map.of() : Map.of(scalars.sample("[a-z]{3}", 0), any(depth - 1)));
        };
    }
}
