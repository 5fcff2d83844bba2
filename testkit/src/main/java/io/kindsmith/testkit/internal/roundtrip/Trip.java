package io.kindsmith.testkit.internal.roundtrip;

import io.kindsmith.testkit.internal.webhook.ConversionWebhook;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.validation.internal.schema.Trees;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Takes an object to another version and back, as the server would, and says what became of it. */
final class Trip {
    /**
     * @param place the field with {@code [*]} for each index, or "" if the conversion failed
     * @param text what happened to it
     */
    record Fault(String place, String text) {}

    /** @param stops the object after each conversion that succeeded */
    record Outcome(
            List<Fault> faults,
            List<Map<String, @Nullable Object>> stops,
            @Nullable Throwable cause) {}

    private final Version from;
    private final Version via;
    private final BiFunction<Map<String, Object>, String, ? extends Map<String, ?>> conversion;

    Trip(Version from, Version via, BiFunction<Map<String, Object>, String, ? extends Map<String, ?>> conversion) {
        this.from = from;
        this.via = via;
        this.conversion = conversion;
    }

    Version via() {
        return via;
    }

    /**
     * The object must come back as it was. It must also lose nothing if the other version's defaults are filled in on
     * the way, though then it may gain fields.
     */
    Outcome run(Map<String, @Nullable Object> object) {
        List<Map<String, @Nullable Object>> stops = new ArrayList<>();
        List<Fault> faults = new ArrayList<>();
        try {
            Map<String, @Nullable Object> there = convert(object, via);
            stops.add(there);
            stops.add(back(there));
            compare(object, stops.get(1), "", false, faults);
            Map<String, @Nullable Object> defaulted = Trees.copyOf(there);
            via.schema().fillDefaults(defaulted);
            if (faults.isEmpty() && !defaulted.equals(there)) {
                stops.clear();
                stops.add(defaulted);
                stops.add(back(defaulted));
                compare(object, stops.get(1), "", true, faults);
            }
            return new Outcome(faults, stops, null);
        } catch (RuntimeException e) {
            String why = Objects.requireNonNullElse(e.getMessage(), e.toString());
            return new Outcome(List.of(new Fault("", "the conversion failed: " + why)), stops, e);
        }
    }

    /** On a read, the server fills in only the defaults of the storage version. */
    private Map<String, @Nullable Object> back(Map<String, @Nullable Object> there) {
        Map<String, @Nullable Object> back = convert(there, from);
        if (from.storage()) {
            from.schema().fillDefaults(back);
        }
        return back;
    }

    @SuppressWarnings("NullAway") // The public signature does not spell out that a nullable field's value is null.
    private Map<String, @Nullable Object> convert(Map<String, @Nullable Object> object, Version to) {
        JsonNode answer = Json.fromJava(conversion.apply(Trees.copyOf(object), to.apiVersion()));
        Map<String, @Nullable Object> converted =
                Trees.copyOf(Json.toJava(ConversionWebhook.accept(Json.fromJava(object), answer, to.apiVersion())));
        to.schema().prune(converted);
        return converted;
    }

    private static void compare(
            @Nullable Object before, @Nullable Object after, String path, boolean mayGain, List<Fault> faults) {
        if (before instanceof Map && after instanceof Map) {
            compareFields(Trees.map(before), Trees.map(after), path, mayGain, faults);
        } else if (before instanceof List<?> was && after instanceof List<?> is && was.size() == is.size()) {
            for (int i = 0; i < was.size(); i++) {
                compare(was.get(i), is.get(i), path + "[" + i + "]", mayGain, faults);
            }
        } else if (!Objects.equals(before, after)) {
            faults.add(fault(path, "changed from " + print(before) + " to " + print(after)));
        }
    }

    private static void compareFields(
            Map<String, @Nullable Object> before,
            Map<String, @Nullable Object> after,
            String path,
            boolean mayGain,
            List<Fault> faults) {
        Set<String> names = new LinkedHashSet<>(before.keySet());
        names.addAll(after.keySet());
        for (String name : names) {
            String child = Trees.child(path, name);
            if (!after.containsKey(name)) {
                faults.add(fault(child, "was lost; it was " + print(before.get(name))));
            } else if (before.containsKey(name)) {
                // A conversion may keep data in labels and annotations.
                compare(before.get(name), after.get(name), child, mayGain || child.equals("metadata"), faults);
            } else if (!mayGain && after.get(name) != null) {
                faults.add(fault(child, "was absent, and came back as " + print(after.get(name))));
            }
        }
    }

    private static Fault fault(String path, String what) {
        return new Fault(path.replaceAll("\\[\\d+]", "[*]"), path + " " + what);
    }

    static String print(@Nullable Object value) {
        return Json.fromJava(value).toString();
    }
}
