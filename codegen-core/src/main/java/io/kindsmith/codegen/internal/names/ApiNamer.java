package io.kindsmith.codegen.internal.names;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.GroupVersion;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.outline.Outline.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import javax.lang.model.SourceVersion;

/** Names the packages, the accessors, and each kind's class, client, lister and informer. Clashes are settled. */
public final class ApiNamer {
    /** A version may have 63 characters, and is in a path twice: as a folder, and in the name of its client. */
    private static final int MAX_VERSION_LENGTH = 24;

    private final String packageName;
    private final Map<String, String> pinnedClasses;
    private final Outline locked;
    private final Problems problems;
    private final Claims clientAccessors = new Claims(ReservedNames.CLIENTSET_METHODS);

    private ApiNamer(String packageName, Map<String, String> pinnedClasses, Outline locked, Problems problems) {
        this.packageName = packageName;
        this.pinnedClasses = pinnedClasses;
        this.locked = locked;
        this.problems = problems;
    }

    /** Reports a root package that could not be compiled, or written on every file system. */
    public static void checkPackageName(String name, Problems problems) {
        boolean valid = SourceVersion.isName(name, SourceVersion.RELEASE_17)
                && !(name + ".").startsWith("java.")
                && List.of(name.split("\\.", -1)).stream().noneMatch(Identifiers::isDeviceName);
        if (!valid) {
            problems.add(
                    Position.of("packageName"),
                    "InvalidPackageName",
                    "\"" + name + "\" cannot be a Java package: write one such as com.acme.client");
        }
    }

    /**
     * Names {@code kinds}, of which no two have one id.
     *
     * @param groupNames the user's short names, by group
     * @param pinnedClasses the user's class names by schema path, of which those for a whole kind are taken here
     * @param locked the names to keep, unless the user's say otherwise
     */
    public static Api name(
            List<Kind> kinds,
            String packageName,
            Map<String, String> groupNames,
            Map<String, String> pinnedClasses,
            Outline locked,
            Problems problems) {
        Map<String, List<Kind>> byGroup =
                kinds.stream().collect(groupingBy(kind -> kind.groupVersion().group(), TreeMap::new, toList()));
        Map<String, String> shortNames = GroupNames.assign(byGroup.keySet(), groupNames, locked, problems);
        ApiNamer namer = new ApiNamer(packageName, pinnedClasses, locked, problems);
        namer.reserveAccessors(shortNames, true);
        namer.reserveAccessors(shortNames, false);
        List<Api.Group> groups = new ArrayList<>();
        shortNames.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .forEach(e ->
                        groups.add(namer.group(e.getKey(), e.getValue(), byGroup.getOrDefault(e.getKey(), List.of()))));
        return new Api(packageName, List.copyOf(groups));
    }

    private void reserveAccessors(Map<String, String> shortNames, boolean live) {
        locked.groups()
                .forEach((name, group) -> group.versions().forEach((versionName, version) -> {
                    if (version.isLive() == live) {
                        Map<Role, String> names = DerivedNames.ofVersion(
                                shortNames.getOrDefault(name, group.name()), version.name(), version.exceptions());
                        clientAccessors.reserve(
                                new GroupVersion(name, versionName), Objects.requireNonNull(names.get(Role.ACCESSOR)));
                    }
                }));
    }

    private Api.Group group(String group, String shortName, List<Kind> kinds) {
        Map<GroupVersion, List<Kind>> byVersion =
                kinds.stream().collect(groupingBy(Kind::groupVersion, TreeMap::new, toList()));
        Outline.Group lockedGroup = locked.groups().get(group);
        Map<String, Outline.Version> lockedVersions = lockedGroup == null ? Map.of() : lockedGroup.versions();
        Claims versionNames = new Claims(List.of());
        lockedVersions.entrySet().stream()
                .sorted(Comparator.comparing(entry -> !entry.getValue().isLive()))
                .forEach(entry ->
                        versionNames.reserve(entry.getKey(), entry.getValue().name()));
        List<Api.Version> versions = new ArrayList<>();
        byVersion.forEach((groupVersion, members) -> {
            String whole = Identifiers.lowerCamel(groupVersion.version());
            String wish = whole.substring(0, Math.min(whole.length(), MAX_VERSION_LENGTH));
            String name = Identifiers.isDeviceName(wish) && versionNames.get(groupVersion.version()) == null
                    ? wish
                    : versionNames.claim(groupVersion.version(), wish);
            Outline.Version lockedVersion =
                    lockedVersions.getOrDefault(groupVersion.version(), Outline.Version.empty(name));
            versions.add(version(groupVersion, shortName, name, members, lockedVersion));
        });
        ClassName informers =
                ClassName.get(packageName, "Informers", Identifiers.legal(Identifiers.upperCamel(shortName)) + "Group");
        return new Api.Group(group, shortName, Identifiers.methodName(shortName), informers, List.copyOf(versions));
    }

    private Api.Version version(
            GroupVersion groupVersion, String group, String version, List<Kind> kinds, Outline.Version lockedVersion) {
        String versionPackage =
                packageName + "." + Identifiers.packageSegment(group) + "." + Identifiers.packageSegment(version);
        Map<Role, String> names = DerivedNames.ofVersion(group, version, lockedVersion.exceptions());
        PackageNamer namer = new PackageNamer(versionPackage, kinds, lockedVersion, names);
        List<Api.Resource> resources = namer.resources(pinnedClasses, problems);
        return new Api.Version(
                groupVersion,
                version,
                versionPackage,
                Identifiers.methodName(version),
                clientAccessors.claim(groupVersion, Objects.requireNonNull(names.get(Role.ACCESSOR))),
                namer.versionClass(Role.CLIENT),
                namer.versionClass(Role.INFORMERS),
                resources,
                namer.classNames(),
                lockedVersion);
    }
}
