package io.kindsmith.testkit.internal.roundtrip;

import io.kindsmith.testkit.internal.roundtrip.Values.Aim;
import io.kindsmith.testkit.internal.roundtrip.Values.NoValue;
import io.kindsmith.validation.Violation;
import io.kindsmith.validation.internal.schema.Trees;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes objects of one version that the server would accept, and knows which fields they have had. */
final class ValidObjects {
    private static final int REPAIRS = 100;
    /** After this many repairs of one value, the value around it is repaired instead. */
    private static final int REPAIRS_PER_LEVEL = 30;

    private final Version version;
    private final Random random;
    private final Values values;
    private final Map<String, List<Object>> given;
    private final Set<String> placesSet = new HashSet<>();
    private String lastObstacle = "";

    ValidObjects(Version version, Random random, Map<String, List<Object>> given) {
        this.version = version;
        this.random = random;
        this.given = given;
        values = new Values(random, given);
    }

    boolean hasSet(Field field) {
        return placesSet.contains(field.place());
    }

    /** What last kept an object from being valid. */
    String lastObstacle() {
        return lastObstacle;
    }

    /** Empty if this attempt found none. */
    Optional<Map<String, @Nullable Object>> next(Aim aim) {
        try {
            Map<String, @Nullable Object> object = fresh(aim);
            Map<String, Integer> repairs = new HashMap<>();
            for (int round = 0; round < REPAIRS; round++) {
                List<Violation> violations = version.admit(object);
                List<Slot> slots = Slot.root(version.root()).walk(object).toList();
                if (violations.isEmpty()) {
                    slots.stream()
                            .filter(slot -> slot.get(object) != null)
                            .map(Slot::field)
                            .filter(Objects::nonNull)
                            .forEach(field -> placesSet.add(field.place()));
                    return Optional.of(object);
                }
                lastObstacle =
                        violations.get(0).field() + ": " + violations.get(0).message();
                repair(object, slots, violations, repairs, aim);
            }
        } catch (NoValue e) {
            lastObstacle = "no value was found that passes the schema of " + e.getMessage();
        }
        return Optional.empty();
    }

    private Map<String, @Nullable Object> fresh(Aim aim) throws NoValue {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        object.put("apiVersion", version.apiVersion());
        object.put("kind", version.kind());
        object.put("metadata", metadata(aim));
        Trees.map(values.of(version.root(), aim)).forEach(object::putIfAbsent);
        return object;
    }

    private Map<String, @Nullable Object> metadata(Aim aim) throws NoValue {
        Map<String, @Nullable Object> metadata = new LinkedHashMap<>();
        Field declared = version.root().child("metadata");
        Field name = declared == null ? null : declared.child("name");
        List<Object> names = given.getOrDefault("metadata.name", List.of());
        if (!names.isEmpty()) {
            metadata.put("name", names.get(random.nextInt(names.size())));
        } else {
            metadata.put("name", name == null || name.accepts("sample") ? "sample" : values.of(name, aim));
        }
        if (version.namespaced()) {
            metadata.put("namespace", "default");
        }
        metadata.put("uid", new UUID(random.nextLong(), random.nextLong()).toString());
        for (String map : List.of("labels", "annotations")) {
            if (random.nextDouble() < aim.density()) {
                metadata.put(map, new LinkedHashMap<>(Map.of("example.com/team", "dairy")));
            }
        }
        return metadata;
    }

    private void repair(
            Map<String, @Nullable Object> object,
            List<Slot> slots,
            List<Violation> violations,
            Map<String, Integer> repairs,
            Aim aim)
            throws NoValue {
        Map<String, Slot> byPath = new HashMap<>();
        slots.stream().filter(slot -> slot.field() != null).forEach(slot -> byPath.put(path(slot.steps()), slot));
        List<String> paths = violations.stream()
                .map(violation ->
                        violation.field().replace('[', '.').replace("]", "").replaceFirst("^\\.", ""))
                .filter(path -> !path.isEmpty())
                .distinct()
                .toList();
        for (String path : paths.isEmpty() ? List.of("") : paths) {
            String known = path;
            // A rule may name a field that is absent.
            while (!byPath.containsKey(known)) {
                known = known.substring(0, Math.max(0, known.lastIndexOf('.')));
            }
            List<Object> steps = Objects.requireNonNull(byPath.get(known)).steps();
            int levels = Math.min(steps.size(), repairs.merge(path, 1, Integer::sum) / REPAIRS_PER_LEVEL);
            change(object, Objects.requireNonNull(byPath.get(path(steps.subList(0, steps.size() - levels)))), aim);
        }
    }

    /** Either takes something optional out of a value, or makes the value again. */
    private void change(Map<String, @Nullable Object> object, Slot slot, Aim aim) throws NoValue {
        Field field = Objects.requireNonNull(slot.field());
        List<Slot> optional = slot.children(slot.get(object)).stream()
                .filter(child -> !field.requires(child.last().toString()))
                .filter(child -> !slot.steps().isEmpty()
                        || field.names().contains(child.last().toString()))
                .filter(child -> child.field() == null || !aim.leadsThrough(child.field()))
                .toList();
        // Rules more often forbid fields than ask for them.
        double density = random.nextBoolean() ? 0 : random.nextDouble() * Math.max(aim.density(), 0.5);
        Aim again = new Aim(density, aim.focus(), true);
        if (!optional.isEmpty() && random.nextInt(3) == 0) {
            optional.get(random.nextInt(optional.size())).remove(object);
        } else if (slot.steps().isEmpty()) {
            object.clear();
            object.putAll(fresh(again));
        } else {
            slot.set(object, values.of(field, again));
        }
    }

    private static String path(List<Object> steps) {
        return steps.stream().map(Object::toString).collect(Collectors.joining("."));
    }
}
