package io.kindsmith.codegen.internal.lock;

import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.shape.ModelOptions;
import io.kindsmith.codegen.internal.shape.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A lock as it would be with what is generated now for one root package.
 *
 * @param text the whole file
 * @param changed whether that says anything else than the lock did
 * @param breaks the changes that would break a caller, in the order of the lock's lines
 */
public record LockUpdate(String text, boolean changed, List<Problems.Entry> breaks) {

    /**
     * Records {@code api} and {@code shapes}, which were named with {@code lock}'s outline and these settings.
     *
     * @param otherPackages the module's other root packages. Any further one in the lock is no longer generated
     */
    public static LockUpdate of(
            LockFile lock,
            Api api,
            List<Shape> shapes,
            Map<String, String> groupNames,
            ModelOptions options,
            Set<String> otherPackages) {
        Outline before = lock.outline(api.packageName());
        Outline now = Recorder.record(before, api, shapes);
        List<Problems.Entry> breaks = new ArrayList<>(Breaks.between(before, now, groupNames, options));
        SortedMap<String, Outline> packages = new TreeMap<>(lock.packages());
        packages.put(api.packageName(), now);
        lock.packages().forEach((name, outline) -> {
            if (outline.isLive() && !name.equals(api.packageName()) && !otherPackages.contains(name)) {
                packages.put(name, Recorder.retire(outline));
                breaks.add(Breaks.entry(
                        outline.line(),
                        "the package " + Line.spell(name)
                                + " is no longer generated. If it has moved, put its new name on this line"));
            }
        });
        breaks.sort(Comparator.comparing(Problems.Entry::position));
        String text = lock.write(packages);
        return new LockUpdate(text, lock.differsFrom(text), List.copyOf(breaks));
    }
}
