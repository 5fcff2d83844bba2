package io.kindsmith.runtime.controller;

import io.kindsmith.runtime.internal.json.JsonTrees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What others have changed in a child since it was applied. The server takes a field from its manager when anybody else
 * changes or removes it, so a wanted field has drifted if it is no longer held. Values are not compared, and so
 * defaults, respelled values and webhooks' changes do not count.
 */
final class Drift {
    /**
     * A map or list that lacks something wanted.
     *
     * @param unwanted the keys of the map's other fields, defaults included
     * @param foreign the keys of what others may have put in place of something that is missing: the unwanted fields
     *     that they hold, or their items with a missing one's name
     */
    private record Place(List<String> path, List<String> unwanted, List<String> foreign) {
        /** As the server names a field that it refuses, without the indexes. */
        String field() {
            return path.stream()
                    .filter(key -> key.startsWith("f:"))
                    .map(key -> key.substring(2))
                    .collect(Collectors.joining("."));
        }
    }

    private final ManagedFields managed;
    private final boolean custom;
    private final List<String> path = new ArrayList<>();
    private final List<Place> places = new ArrayList<>();
    private final List<List<String>> rekeyed = new ArrayList<>();
    private boolean found;

    Drift(Map<String, Object> wanted, Map<String, Object> actual, ManagedFields managed) {
        this.managed = managed;
        // The group of every CRD has a dot.
        this.custom = String.valueOf(wanted.get("apiVersion")).contains(".");
        Map<String, Object> held = managed.applied();
        Map<String, Object> fields = new LinkedHashMap<>(wanted);
        fields.remove("apiVersion");
        fields.remove("kind");
        if (!held.containsKey("f:status")) {
            // A kind with a status subresource ignores it.
            fields.remove("status");
        }
        visitFields(fields, actual, held);
    }

    boolean isFound() {
        return found;
    }

    /**
     * Returns the paths of our list items whose key was edited, such as a port with another number and the same name.
     * The server takes each for somebody else's item, and an apply would leave it beside ours.
     */
    List<List<String>> rekeyedItems() {
        return rekeyed;
    }

    /**
     * Returns the paths of what stands in the way of our fields, given a field that the server refuses. An example is a
     * volume's {@code hostPath} in place of its {@code emptyDir}.
     *
     * @param guess whether to blame all that others have set beside a field of ours that they removed
     */
    List<List<String>> obstaclesAt(String refusedField, boolean guess) {
        String field = refusedField.replaceAll("\\[[^]]*]", "");
        int dot = field.lastIndexOf('.');
        List<List<String>> inside = obstaclesIn(field, "", guess);
        return inside.isEmpty() && dot > 0
                ? obstaclesIn(field.substring(0, dot), "f:" + field.substring(dot + 1), guess)
                : inside;
    }

    private List<List<String>> obstaclesIn(String field, String name, boolean guess) {
        List<List<String>> paths = new ArrayList<>();
        for (Place place : placesAt(field)) {
            if (place.unwanted().contains(name)) {
                paths.add(below(place.path(), name));
            } else {
                place.foreign().stream()
                        .filter(key -> guess || key.startsWith("k:"))
                        .forEach(key -> paths.add(below(place.path(), key)));
            }
        }
        return paths;
    }

    private List<Place> placesAt(String field) {
        return places.stream()
                .filter(place -> !place.path().isEmpty() && place.field().equals(field))
                .toList();
    }

    private void visit(String key, @Nullable Object wanted, @Nullable Object actual, Map<String, Object> held) {
        path.add(key);
        if (held.isEmpty()) {
            found |= custom && wanted instanceof Map && isEmptied(Trees.map(wanted), Trees.map(actual));
        } else if (wanted instanceof List<?> items) {
            visitItems(items, Trees.list(actual), held);
        } else {
            visitFields(Trees.map(wanted), Trees.map(actual), held);
        }
        path.remove(path.size() - 1);
    }

    /**
     * A free-form object that has lost all our fields is recorded just like one that is held as a whole. One missing field
     * is not enough to tell them apart, since the server may have dropped a zero.
     */
    private boolean isEmptied(Map<String, Object> wanted, Map<String, Object> actual) {
        List<String> others = othersHere();
        List<String> names = wanted.keySet().stream()
                .filter(name -> wanted.get(name) != null)
                .toList();
        return !names.isEmpty()
                && names.stream().allMatch(name -> others.contains("f:" + name) || !actual.containsKey(name));
    }

    /** Returns whether a wanted field is lost, as opposed to changed somewhere inside. */
    private boolean visitFields(Map<String, Object> wanted, Map<String, Object> actual, Map<String, Object> held) {
        boolean lost = false;
        boolean missing = false;
        for (Map.Entry<String, Object> field : wanted.entrySet()) {
            String key = "f:" + field.getKey();
            Object value = actual.get(field.getKey());
            if (held.containsKey(key) && !isRemovedUnnoticed(field.getValue(), value)) {
                visit(key, field.getValue(), value, Trees.map(held, key));
            } else if (visitUnheld(key, field.getValue(), value)) {
                lost = true;
                missing |= value == null;
            }
        }
        if (lost) {
            List<String> unwanted = actual.keySet().stream()
                    .filter(name -> !wanted.containsKey(name))
                    .map(name -> "f:" + name)
                    .toList();
            lose(
                    unwanted,
                    missing ? othersHere().stream().filter(unwanted::contains).toList() : List.of());
        }
        return lost;
    }

    /**
     * The server stores {@code emptyDir: {medium: ""}} as {@code emptyDir: {}}, and records only {@code medium} as ours. So
     * whoever removes such an object takes no field from us.
     */
    private static boolean isRemovedUnnoticed(@Nullable Object wanted, @Nullable Object actual) {
        return actual == null && !Trees.map(wanted).isEmpty() && isZero(wanted);
    }

    private static boolean isZero(@Nullable Object value) {
        if (value instanceof Map<?, ?> fields) {
            return fields.values().stream().allMatch(Drift::isZero);
        }
        return value instanceof Number number
                ? number.doubleValue() == 0
                : value == null || value.equals("") || value.equals(false);
    }

    /** Returns whether the field is lost. A keyed list with no items never had a manager. */
    private boolean visitUnheld(String key, @Nullable Object wanted, @Nullable Object actual) {
        path.add(key);
        boolean lost = true;
        if (wanted instanceof Map<?, ?> fields && !fields.isEmpty()) {
            lost = visitFields(Trees.map(fields), Trees.map(actual), Map.of());
        } else if (wanted instanceof List<?> items && !items.isEmpty()) {
            visitItems(items, Trees.list(actual), Map.of());
        } else if (wanted instanceof List) {
            boolean heldAsAWhole = List.of().equals(managed.othersBelow(path));
            lost = heldAsAWhole && !Trees.list(actual).isEmpty();
        }
        path.remove(path.size() - 1);
        return lost;
    }

    private void visitItems(List<?> wanted, List<?> actual, Map<String, Object> held) {
        @Nullable String[] keys = keysOf(wanted, held);
        List<Object> lostNames = new ArrayList<>();
        int previous = -1;
        for (int i = 0; i < keys.length; i++) {
            String key = keys[i];
            int index = key == null ? -1 : indexOf(key, actual);
            // A removed item leaves behind those of its fields that were never stored, such as a false.
            if (key == null || (index < 0 && !ManagedFields.isHeldItself(Trees.map(held, key)))) {
                lostNames.add(Trees.map(wanted.get(i)).getOrDefault("name", ""));
                continue;
            }
            visit(key, wanted.get(i), index < 0 ? wanted.get(i) : actual.get(index), Trees.map(held, key));
            if (index >= 0 && key.startsWith("k:")) {
                // The order has no manager, but it matters for init containers and variables.
                found |= index < previous;
                previous = index;
            }
        }
        if (!lostNames.isEmpty()) {
            loseItems(lostNames, wanted, actual, held);
        }
    }

    private void loseItems(List<Object> names, List<?> wanted, List<?> actual, Map<String, Object> held) {
        List<String> namesakes = new ArrayList<>();
        for (String key : othersHere()) {
            int index = key.startsWith("k:") && !held.containsKey(key) ? indexOf(key, actual) : -1;
            if (index >= 0 && wanted.stream().noneMatch(item -> matches(valueOf(key), item, false))) {
                Object name = Trees.map(actual.get(index)).getOrDefault("name", "");
                if (names.contains(name)) {
                    namesakes.add(key);
                    if (!name.equals("")) {
                        rekeyed.add(below(path, key));
                    }
                }
            }
        }
        lose(List.of(), namesakes);
    }

    private void lose(List<String> unwanted, List<String> foreign) {
        found = true;
        places.add(new Place(List.copyOf(path), unwanted, foreign));
    }

    private List<String> othersHere() {
        return Objects.requireNonNullElse(managed.othersBelow(path), List.of());
    }

    /** Finds each item's key. An item may leave part of it to a default, as a port does its protocol. */
    private static @Nullable String[] keysOf(List<?> items, Map<String, Object> held) {
        @Nullable String[] keys = new String[items.size()];
        for (boolean whole : new boolean[] {true, false}) {
            for (String key : held.keySet()) {
                if (key.equals(".") || Arrays.asList(keys).contains(key)) {
                    continue;
                }
                Object value = valueOf(key);
                for (int i = 0; i < keys.length; i++) {
                    if (keys[i] == null && matches(value, items.get(i), whole)) {
                        keys[i] = key;
                        break;
                    }
                }
            }
        }
        return keys;
    }

    private static int indexOf(String key, List<?> items) {
        Object value = valueOf(key);
        for (int i = 0; i < items.size(); i++) {
            if (matches(value, items.get(i), true)) {
                return i;
            }
        }
        return -1;
    }

    private static @Nullable Object valueOf(String key) {
        return JsonTrees.parse(key.substring(2));
    }

    private static boolean matches(@Nullable Object key, @Nullable Object item, boolean whole) {
        if (!(key instanceof Map<?, ?> parts && item instanceof Map<?, ?> fields)) {
            return Objects.equals(key, item);
        }
        return parts.entrySet().stream().allMatch(part -> {
            Object value = fields.get(part.getKey());
            return Objects.equals(value, part.getValue()) || (!whole && value == null);
        });
    }

    private static List<String> below(List<String> path, String key) {
        List<String> longer = new ArrayList<>(path);
        longer.add(key);
        return longer;
    }
}
