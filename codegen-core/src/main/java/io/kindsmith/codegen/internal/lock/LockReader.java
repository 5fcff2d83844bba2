package io.kindsmith.codegen.internal.lock;

import io.kindsmith.codegen.internal.lock.Line.DamagedException;
import io.kindsmith.codegen.internal.model.ApiNaming;
import io.kindsmith.codegen.internal.names.Words;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.outline.Outline.Role;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Reads the entries between a lock's {@code format} and {@code end} lines. Each belongs to the heading above it. */
final class LockReader {
    private final SortedMap<String, Outline> packages = new TreeMap<>();
    private final Findings findings;
    private @Nullable Outline outline;
    private Outline.@Nullable Group group;
    private Outline.@Nullable Version version;
    private Outline.@Nullable Type type;

    private LockReader(Findings findings) {
        this.findings = findings;
    }

    /** Returns the outlines by root package. */
    static SortedMap<String, Outline> read(List<Line> lines, Findings findings) throws DamagedException {
        LockReader reader = new LockReader(findings);
        for (Line line : lines) {
            switch (line.keyword) {
                case "package" -> reader.addPackage(line);
                case "group" -> reader.addGroup(line);
                case "version" -> reader.addVersion(line);
                case "kind" -> reader.addKind(line);
                case "class", "enum" -> reader.addType(line);
                case "" -> reader.addMember(line);
                default ->
                    throw line.damaged(
                            "\"" + line.keyword + "\" is none of package, group, version, kind, class and enum");
            }
            line.finish();
        }
        reader.closeVersion();
        return reader.packages;
    }

    private void addPackage(Line line) throws DamagedException {
        closeVersion();
        group = null;
        outline = put(packages, line, new Outline(new TreeMap<>(), line.number), Outline::line);
    }

    private void addGroup(Line line) throws DamagedException {
        closeVersion();
        Outline.Group added = new Outline.Group(line.required("name"), new TreeMap<>(), line.number);
        group = put(below(outline, "package", line).groups(), line, added, Outline.Group::line);
    }

    private void addVersion(Line line) throws DamagedException {
        closeVersion();
        Outline.Version added = new Outline.Version(
                Objects.requireNonNullElse(line.optional("name"), line.subject),
                exceptions(line, Role.ACCESSOR, Role.CLIENT, Role.INFORMERS),
                new TreeMap<>(),
                new TreeMap<>(),
                line.number);
        version = put(below(group, "group", line).versions(), line, added, Outline.Version::line);
    }

    private void addKind(Line line) throws DamagedException {
        if (!ApiNaming.isKind(line.subject)) {
            throw line.damaged(Line.quote(line.subject) + " cannot be a kind");
        }
        String scope = line.required("scope");
        if (!scope.equals("Namespaced") && !scope.equals("Cluster")) {
            throw line.damaged("the scope is Namespaced or Cluster, not " + Line.quote(scope));
        }
        type = Outline.Type.empty(line.required("class"), false, line.flag("retired"), line.number);
        Outline.Kind kind = new Outline.Kind(
                type,
                line.required("accessor"),
                exceptions(line, Role.CLIENT, Role.LISTER, Role.INFORMER),
                scope.equals("Namespaced"),
                Verbs.read(line));
        put(
                below(version, "version", line).kinds(),
                line,
                kind,
                other -> other.type().line());
    }

    private void addType(Line line) throws DamagedException {
        Map<String, Outline.Type> types = below(version, "version", line).types();
        Outline.Type added = Outline.Type.empty(
                        line.subject, line.keyword.equals("enum"), line.flag("retired"), line.number)
                .at(Objects.requireNonNullElse(line.optional("at"), ""));
        type = added;
        // A name that is given out again by hand is no longer retired.
        types.computeIfPresent(line.subject, (name, other) -> other.retired() ? null : other);
        if (!added.retired() || !types.containsKey(line.subject)) {
            put(types, line, added, Outline.Type::line);
        }
    }

    private void addMember(Line line) throws DamagedException {
        Outline.Type owner = below(type, "kind, class or enum", line);
        if (owner.isEnum()) {
            Outline.Constant constant = new Outline.Constant(line.value.toString(), line.flag("retired"), line.number);
            put(owner.constants(), line, constant, Outline.Constant::line);
        } else {
            String stem = line.optional("name");
            Outline.Field field = new Outline.Field(
                    line.value,
                    stem != null ? stem : Words.upperCamel(line.subject),
                    line.optional("text"),
                    line.flag("nullable"),
                    line.flag("retired"),
                    line.number);
            put(owner.fields(), line, field, Outline.Field::line);
        }
    }

    private void closeVersion() {
        if (version != null) {
            Renames.apply(version, findings);
        }
        version = null;
        type = null;
    }

    private static Map<Role, String> exceptions(Line line, Role... roles) throws DamagedException {
        Map<Role, String> names = new EnumMap<>(Role.class);
        for (Role role : roles) {
            String name = line.optional(role.name().toLowerCase(Locale.ROOT));
            if (name != null) {
                names.put(role, name);
            }
        }
        return names;
    }

    private static <T> T below(@Nullable T parent, String heading, Line line) throws DamagedException {
        if (parent == null) {
            throw line.damaged("this line belongs below a " + heading);
        }
        return parent;
    }

    private static <T> T put(Map<String, T> entries, Line line, T entry, ToIntFunction<T> lineOf)
            throws DamagedException {
        T other = entries.putIfAbsent(line.subject, entry);
        if (other != null) {
            throw line.damaged(Line.spell(line.subject) + " is on line " + lineOf.applyAsInt(other) + " as well");
        }
        return entry;
    }
}
