package io.kindsmith.codegen.internal.lock;

import io.kindsmith.codegen.internal.names.Words;
import io.kindsmith.codegen.internal.outline.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Writes outlines as a lock's entries: one a line, sorted, and with only what does not follow from the rest. */
final class LockWriter {
    private final List<String> lines = new ArrayList<>();

    private LockWriter() {}

    static List<String> write(SortedMap<String, Outline> packages) {
        LockWriter writer = new LockWriter();
        packages.forEach((packageName, outline) -> {
            writer.heading("package " + Line.spell(packageName));
            outline.groups().forEach((name, group) -> {
                writer.heading("group " + Line.spell(name) + " name=" + group.name());
                group.versions().forEach(writer::version);
            });
        });
        return writer.lines;
    }

    private void version(String name, Outline.Version version) {
        heading("version " + Line.spell(name) + (version.name().equals(name) ? "" : " name=" + version.name())
                + exceptions(version.exceptions()));
        version.kinds().forEach((kindName, kind) -> {
            heading("kind " + kindName + " class=" + kind.type().name() + " accessor=" + kind.accessor()
                    + exceptions(kind.exceptions()) + " scope=" + (kind.namespaced() ? "Namespaced" : "Cluster")
                    + " verbs=" + Verbs.spell(kind.verbs())
                    + retired(kind.type().retired()));
            members(kind.type());
        });
        Map<String, String> places = Places.of(version);
        version.types().forEach((typeName, type) -> {
            String place = type.retired() ? "" : places.getOrDefault(typeName, "");
            heading((type.isEnum() ? "enum " : "class ")
                    + typeName
                    + (place.isEmpty() ? "" : " at=" + place)
                    + retired(type.retired()));
            members(type);
        });
    }

    private void members(Outline.Type type) {
        type.fields()
                .forEach((name, field) -> lines.add("  " + Line.spell(name) + ": " + field.type()
                        + (field.stem().equals(Words.upperCamel(name)) ? "" : " name=" + field.stem())
                        + (field.textStem() == null ? "" : " text=" + field.textStem())
                        + (field.nullable() ? " nullable" : "")
                        + retired(field.retired())));
        type.constants()
                .forEach((value, constant) ->
                        lines.add("  " + Line.spell(value) + ": " + constant.name() + retired(constant.retired())));
    }

    private void heading(String text) {
        lines.add("");
        lines.add(text);
    }

    private static String exceptions(Map<Outline.Role, String> names) {
        StringBuilder text = new StringBuilder();
        new TreeMap<>(names)
                .forEach((role, name) -> text.append(' ')
                        .append(role.name().toLowerCase(Locale.ROOT))
                        .append('=')
                        .append(name));
        return text.toString();
    }

    private static String retired(boolean retired) {
        return retired ? " retired" : "";
    }
}
