package io.kindsmith.codegen.internal.lock;

import static java.util.stream.Collectors.groupingBy;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.names.DerivedNames;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.outline.Outline.Role;
import io.kindsmith.codegen.internal.shape.Shape;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Makes the outline of what is generated now. What the earlier outline had beyond that stays in it, as retired. */
final class Recorder {
    private Recorder() {}

    static Outline record(Outline before, Api api, List<Shape> shapes) {
        Map<String, List<Shape>> byPackage =
                shapes.stream().collect(groupingBy(shape -> shape.name().packageName()));
        SortedMap<String, Outline.Group> groups = retire(before).groups();
        for (Api.Group group : api.groups()) {
            Outline.Group earlier = groups.get(group.name());
            SortedMap<String, Outline.Version> versions = earlier == null ? new TreeMap<>() : earlier.versions();
            for (Api.Version version : group.versions()) {
                versions.put(
                        version.groupVersion().version(),
                        version(group, version, byPackage.getOrDefault(version.packageName(), List.of())));
            }
            groups.put(group.name(), new Outline.Group(group.shortName(), versions, 0));
        }
        return new Outline(groups, 0);
    }

    /** Returns a copy in which every kind and class is retired. */
    static Outline retire(Outline outline) {
        SortedMap<String, Outline.Group> groups = new TreeMap<>(outline.groups());
        groups.replaceAll((name, group) -> {
            SortedMap<String, Outline.Version> versions = new TreeMap<>(group.versions());
            versions.replaceAll((unused, version) -> retire(version));
            return new Outline.Group(group.name(), versions, 0);
        });
        return new Outline(groups, 0);
    }

    private static Outline.Version retire(Outline.Version version) {
        SortedMap<String, Outline.Kind> kinds = new TreeMap<>(version.kinds());
        kinds.replaceAll((name, kind) -> new Outline.Kind(
                kind.type().retire(), kind.accessor(), kind.exceptions(), kind.namespaced(), kind.verbs()));
        SortedMap<String, Outline.Type> types = new TreeMap<>(version.types());
        types.replaceAll((name, type) -> type.retire());
        return new Outline.Version(version.name(), version.exceptions(), kinds, types, 0);
    }

    private static Outline.Version version(Api.Group group, Api.Version version, List<Shape> shapes) {
        Outline.Version retired = retire(version.locked());
        SortedMap<String, Outline.Type> types = retired.types();
        // A kind whose class a setting has renamed leaves its old name behind.
        version.resources().stream()
                .map(resource -> retired.kinds().get(resource.kind().name()))
                .filter(kind -> kind != null && kind.isGenerated())
                .map(kind -> kind.type().name())
                .forEach(name -> types.putIfAbsent(name, Outline.Type.empty(name, false, true, 0)));
        shapes.forEach(shape -> types.put(shape.name().simpleName(), type(shape)));
        for (Api.Resource resource : version.resources()) {
            ClassName name = resource.type();
            Outline.Type own = resource.isGenerated() ? types.remove(name.simpleName()) : null;
            Outline.Type type = own != null ? own : Outline.Type.empty(name.canonicalName(), false, false, 0);
            retired.kinds().put(resource.kind().name(), kind(resource, type));
        }
        Map<Role, String> names = Map.of(
                Role.ACCESSOR, version.clientAccessor(),
                Role.CLIENT, version.client().simpleName(),
                Role.INFORMERS, version.informers().simpleName());
        Map<Role, String> usual = DerivedNames.ofVersion(group.shortName(), version.shortName(), Map.of());
        return new Outline.Version(version.shortName(), exceptions(names, usual), retired.kinds(), types, 0);
    }

    private static Outline.Kind kind(Api.Resource resource, Outline.Type type) {
        Kind kind = resource.kind();
        Map<Role, String> names = Map.of(
                Role.CLIENT, resource.client().simpleName(),
                Role.LISTER, resource.lister().simpleName(),
                Role.INFORMER, resource.informer().simpleName());
        String stem = resource.isGenerated() ? type.name() : DerivedNames.stem(kind.name());
        Map<Role, String> exceptions = exceptions(names, DerivedNames.ofKind(stem, Map.of()));
        return new Outline.Kind(type, resource.accessor(), exceptions, kind.namespaced(), kind.verbs());
    }

    private static Map<Role, String> exceptions(Map<Role, String> names, Map<Role, String> usual) {
        Map<Role, String> exceptions = new EnumMap<>(names);
        usual.forEach(exceptions::remove);
        return exceptions;
    }

    private static Outline.Type type(Shape shape) {
        Outline.Type before = shape.locked();
        Outline.Type type = Outline.Type.empty(shape.name().simpleName(), shape instanceof Shape.OfEnum, false, 0)
                .at(before == null ? "" : before.place());
        if (before != null) {
            before.fields().forEach((name, field) -> type.fields().put(name, field.retire()));
            before.constants().forEach((value, constant) -> type.constants().put(value, constant.retire()));
        }
        if (shape instanceof Shape.OfEnum values) {
            values.constants()
                    .forEach((value, name) -> type.constants().put(value, new Outline.Constant(name, false, 0)));
        } else if (shape instanceof Shape.OfObject object) {
            object.fields().forEach(field -> type.fields().put(field.jsonName(), field(field)));
        }
        return type;
    }

    private static Outline.Field field(Shape.Field field) {
        // The file cannot tell a timestamp from a field that a setting maps to Instant, so a clash is recorded for any.
        boolean usual = field.textStem().equals(field.stem() + "AsString");
        return new Outline.Field(
                field.type().javaType(), field.stem(), usual ? null : field.textStem(), field.nullable(), false, 0);
    }
}
