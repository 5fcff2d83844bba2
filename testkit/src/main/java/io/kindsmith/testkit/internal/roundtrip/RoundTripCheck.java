package io.kindsmith.testkit.internal.roundtrip;

import io.kindsmith.testkit.internal.roundtrip.Values.Aim;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.validation.internal.schema.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sends objects of each version of a CRD through each other version. */
public final class RoundTripCheck {
    /** The first object has every field that it can have, and the second none that it need not. */
    private static final double[] DENSITIES = {1, 0, 0.5, 0.8, 0.3, 0.9, 0.5, 0.15, 0.7, 0.95};

    private static final int ATTEMPTS_PER_FIELD = 12;
    /** Giving up on a field takes long, so the search ends after this many. */
    private static final int MAX_GAPS = 5;

    private static final int FIELDS_NAMED = 10;

    private final List<Version> versions;
    private final BiFunction<Map<String, Object>, String, ? extends Map<String, ?>> conversion;
    private final long seed;
    private final Map<String, List<Object>> given;

    /** {@code given} has the only values that some places may take; a place with none is left out. */
    public RoundTripCheck(
            String crdJson,
            BiFunction<Map<String, Object>, String, ? extends Map<String, ?>> conversion,
            long seed,
            Map<String, List<Object>> given) {
        Map<String, @Nullable Object> crd = Trees.copyOf(Json.toJava(Json.parse(crdJson)));
        Object spec = crd.get("spec");
        versions = Trees.list(spec, "versions").stream()
                .map(version -> Version.of(spec, version))
                .toList();
        this.conversion = conversion;
        this.seed = seed;
        this.given = given;
        checkInput(Trees.text(crd.get("metadata"), "name"));
    }

    private void checkInput(String crd) {
        if (versions.size() < 2) {
            throw new IllegalArgumentException("A round trip needs two versions, but the CRD " + crd + " has "
                    + versions.stream().map(Version::name).toList());
        }
        for (Version version : versions) {
            List<String> problems = version.schema().problems();
            if (!problems.isEmpty()) {
                throw new IllegalArgumentException(
                        "Cannot use version " + version.name() + " of " + crd + ": " + String.join("; ", problems));
            }
        }
        Set<String> places = versions.stream()
                .flatMap(version -> version.root().descendants())
                .map(Field::place)
                .collect(Collectors.toSet());
        for (String place : given.keySet()) {
            if (!places.contains(place) && !place.equals("metadata.name")) {
                throw new IllegalArgumentException("No version of " + crd + " has the field " + place
                        + ". Write a path as in spec.ports[*].name.");
            }
        }
    }

    /** Makes {@code count} objects of each version, and more if some field has not been set by then. */
    public void run(int count) {
        List<String> gaps = new ArrayList<>();
        for (Version version : versions) {
            ValidObjects objects = new ValidObjects(version, new Random(seed), given);
            boolean any = false;
            for (int i = 0; i < count; i++) {
                any |= tryOne(version, objects, new Aim(DENSITIES[i % DENSITIES.length], "", false));
            }
            if (!any) {
                throw new AssertionError("Cannot make a valid " + version.kind() + " in " + version.name() + ": "
                        + objects.lastObstacle() + ". Give the field values with RoundTripOptions.values.");
            }
            setRemainingFields(version, objects, gaps);
        }
        if (!gaps.isEmpty()) {
            throw new AssertionError("The round trip of " + versions.get(0).kind()
                    + " leaves fields unchecked, since no valid object with them was found (seed " + seed + "):\n  "
                    + String.join("\n  ", gaps)
                    + "\nGive them values with RoundTripOptions.values, or leave them out with RoundTripOptions.omit.");
        }
    }

    private void setRemainingFields(Version version, ValidObjects objects, List<String> gaps) {
        // What lies within a given value is up to the test, and a gap is reported only at its top.
        List<String> closed = new ArrayList<>(given.keySet());
        for (Field field : version.root().descendants().toList()) {
            if (gaps.size() == MAX_GAPS) {
                return;
            }
            String place = field.place();
            boolean hasValues = !given.getOrDefault(place, List.of()).isEmpty();
            if (!hasValues && closed.stream().anyMatch(outer -> Field.encloses(outer, place))) {
                continue;
            }
            for (int i = 0; i < ATTEMPTS_PER_FIELD && !objects.hasSet(field); i++) {
                tryOne(version, objects, new Aim(i % 3 == 2 ? 0.3 : 0, place, i > 0));
            }
            if (!objects.hasSet(field)) {
                gaps.add(place + " in " + version.name() + " (" + objects.lastObstacle() + ")");
                closed.add(place);
            }
        }
    }

    /** Returns whether an object could be made. */
    private boolean tryOne(Version version, ValidObjects objects, Aim aim) {
        var object = objects.next(aim);
        for (Version via : versions) {
            if (object.isPresent() && !via.equals(version)) {
                Trip trip = new Trip(version, via, conversion);
                Trip.Outcome outcome = trip.run(object.get());
                if (!outcome.faults().isEmpty()) {
                    throw failure(version, trip, object.get(), outcome);
                }
            }
        }
        return object.isPresent();
    }

    private AssertionError failure(
            Version version, Trip trip, Map<String, @Nullable Object> object, Trip.Outcome first) {
        String place = first.faults().get(0).place();
        Predicate<Trip.Fault> same = fault -> fault.place().equals(place);
        Map<String, @Nullable Object> small = shrink(
                version,
                object,
                Slot.root(version.root()),
                smaller -> trip.run(smaller).faults().stream().anyMatch(same));
        Trip.Outcome outcome = trip.run(small);
        StringBuilder message = new StringBuilder("%s does not survive the round trip %s -> %s -> %2$s (seed %d): %s"
                .formatted(
                        version.kind(),
                        version.name(),
                        trip.via().name(),
                        seed,
                        outcome.faults().stream()
                                .filter(same)
                                .findFirst()
                                .orElse(first.faults().get(0))
                                .text()));
        message.append("\n  sent:  ").append(Trip.print(small));
        for (int i = 0; i < outcome.stops().size(); i++) {
            message.append(i == 0 ? "\n  there: " : "\n  back:  ")
                    .append(Trip.print(outcome.stops().get(i)));
        }
        List<String> others = first.faults().stream()
                .filter(same.negate())
                .map(Trip.Fault::place)
                .distinct()
                .limit(FIELDS_NAMED)
                .toList();
        if (!others.isEmpty()) {
            message.append("\nA larger object also came back different in ").append(String.join(", ", others));
        }
        return new AssertionError(message.toString(), outcome.cause());
    }

    /** Takes out of a slot all that can go while the object stays valid and still fails. */
    private static Map<String, @Nullable Object> shrink(
            Version version,
            Map<String, @Nullable Object> object,
            Slot slot,
            Predicate<Map<String, @Nullable Object>> fails) {
        Map<String, @Nullable Object> smallest = object;
        List<Slot> children = new ArrayList<>(slot.children(slot.get(object)));
        // From the end, so that removing an item does not move those still to be tried.
        Collections.reverse(children);
        for (Slot child : children) {
            if (child.steps().toString().matches("\\[(apiVersion|kind|metadata|metadata, name(space)?)]")) {
                smallest = shrink(version, smallest, child, fails);
                continue;
            }
            Map<String, @Nullable Object> smaller = Trees.copyOf(smallest);
            child.remove(smaller);
            smallest = version.admit(smaller).isEmpty() && fails.test(smaller)
                    ? smaller
                    : shrink(version, smallest, child, fails);
        }
        return smallest;
    }
}
