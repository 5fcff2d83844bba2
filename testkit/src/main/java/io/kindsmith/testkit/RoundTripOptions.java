package io.kindsmith.testkit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which objects {@link RoundTrips} makes. Immutable: each option returns a changed copy. */
public final class RoundTripOptions {
    private final long seed;
    private final int objects;
    private final Map<String, List<Object>> values;

    private RoundTripOptions(long seed, int objects, Map<String, List<Object>> values) {
        this.seed = seed;
        this.objects = objects;
        this.values = values;
    }

    /** Seed 1, and 100 objects of each version. */
    public static RoundTripOptions defaults() {
        return new RoundTripOptions(1, 100, Map.of());
    }

    /** Makes other objects. */
    public RoundTripOptions seed(long seed) {
        return new RoundTripOptions(seed, objects, values);
    }

    long seed() {
        return seed;
    }

    /** How many objects to make of each version. More are made while a field has not been set. */
    public RoundTripOptions objects(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("The number of objects must be at least 1, not " + count);
        }
        return new RoundTripOptions(seed, count, values);
    }

    int objects() {
        return objects;
    }

    /**
     * Gives a field only these values, in every version that has it. It is for a field that must be more than its
     * schema says, such as a string that the conversion parses.
     *
     * @param path as in {@code spec.ports[*].name}, where {@code [*]} is any item of a list or entry of a map
     * @param values strings, numbers, booleans, and maps and lists of them
     */
    public RoundTripOptions values(String path, Object... values) {
        if (values.length == 0) {
            throw new IllegalArgumentException(path + " needs at least one value. To leave it out, use omit.");
        }
        return with(path, List.of(values));
    }

    Map<String, List<Object>> values() {
        return values;
    }

    /** Never sets an optional field, such as one that is dropped on purpose. The path is as for {@link #values}. */
    public RoundTripOptions omit(String path) {
        return with(path, List.of());
    }

    private RoundTripOptions with(String path, List<Object> only) {
        Map<String, List<Object>> more = new HashMap<>(values);
        more.put(path, only);
        return new RoundTripOptions(seed, objects, Map.copyOf(more));
    }
}
