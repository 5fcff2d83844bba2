package io.kindsmith.codegen.internal.lock;

import io.kindsmith.codegen.internal.outline.JavaType;
import io.kindsmith.codegen.internal.outline.Outline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Carries a name that was edited in a class's heading over to the fields that still have the old one. The heading says
 * where the class is used, and the field in that place has the old name.
 */
final class Renames {
    private final Outline.Version version;
    private final Map<String, List<Outline.Type>> byPlace;
    private final Findings findings;

    /** The class that each name in a field's type stands for. */
    private final Map<String, Outline.Type> meant = new TreeMap<>();

    private Renames(Outline.Version version, Findings findings) {
        this.version = version;
        this.byPlace = version.types().values().stream()
                .filter(type -> !type.retired() && !type.place().isEmpty())
                .collect(Collectors.groupingBy(Outline.Type::place));
        this.findings = findings;
    }

    /** Changes {@code version}, and retires each old name. */
    static void apply(Outline.Version version, Findings findings) {
        Renames renames = new Renames(version, findings);
        Places.walk(version, renames::classOf);
        Map<String, String> newNames = new HashMap<>();
        renames.meant.forEach((old, type) -> {
            if (!old.equals(type.name())) {
                // Any other name is reported once, at its heading.
                if (JavaType.of(type.name()).hasGeneratedLeaf()) {
                    newNames.put(old, type.name());
                }
                version.types().putIfAbsent(old, Outline.Type.empty(old, type.isEnum(), true, type.line()));
                findings.warn(
                        type.line(), "fields that said " + old + " now say " + type.name() + ", as this line does");
            }
        });
        version.allTypes()
                .forEach(type -> type.fields().replaceAll((name, field) -> {
                    String leaf = newNames.get(field.type().leaf());
                    return leaf == null ? field : field.withLeaf(leaf);
                }));
    }

    private Outline.@Nullable Type classOf(String path, Outline.Field field) {
        String name = field.type().leaf();
        List<Outline.Type> here = byPlace.getOrDefault(path, List.of());
        if (here.isEmpty()) {
            return meant.getOrDefault(name, version.types().get(name));
        }
        Outline.Type type = here.stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElse(here.get(0));
        Outline.Type other = meant.putIfAbsent(name, type);
        if (other != null && !other.name().equals(type.name())) {
            findings.invalid(
                    field.line(),
                    name + " stands for both " + other.name() + " (line " + other.line() + ") and " + type.name()
                            + " (line " + type.line() + "): delete the one that is no longer used");
        }
        return type;
    }
}
