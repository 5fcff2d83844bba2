package io.kindsmith.validation.internal.schema;

import io.kindsmith.validation.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks that the items of a set differ, and that those of a map list differ in their keys. */
public final class ListTypes {
    private ListTypes() {}

    /** Reports each repeated item once, where it first repeats. */
    public static List<Violation> check(Schema root, @Nullable Object object) {
        List<Violation> violations = new ArrayList<>();
        root.walk(object, "", (schema, value, path) -> {
            if (schema.listType.equals("set") || schema.listType.equals("map")) {
                check(schema, Trees.list(value), path, violations);
            }
        });
        return violations;
    }

    private static void check(Schema schema, List<@Nullable Object> list, String path, List<Violation> violations) {
        for (int i = 0; schema.listType.equals("map") && i < list.size(); i++) {
            if (list.get(i) != null && !(list.get(i) instanceof Map)) {
                violations.add(Violations.invalid(
                        path + "[" + i + "]", list.get(i), "must be an object for an array of list-type map"));
                return;
            }
        }
        Map<@Nullable Object, Integer> counts = new HashMap<>();
        for (int i = 0; i < list.size(); i++) {
            Object identity = schema.identity(list.get(i));
            if (counts.merge(identity, 1, Integer::sum) == 2) {
                violations.add(Violations.duplicate(path + "[" + i + "]", identity));
            }
        }
    }
}
