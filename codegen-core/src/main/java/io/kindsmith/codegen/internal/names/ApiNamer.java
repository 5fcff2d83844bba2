package io.kindsmith.codegen.internal.names;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.GroupVersion;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import javax.lang.model.SourceVersion;

/** Names the packages, the accessors, and each kind's class, client, lister and informer. Clashes are settled. */
public final class ApiNamer {
    /** Names that generated code uses without an import, so that a class in the same package would hide them. */
    private static final Set<String> IMPLICIT = Set.of(
            "Boolean",
            "Builder",
            "Class",
            "Deprecated",
            "Double",
            "Enum",
            "Integer",
            "Iterable",
            "Long",
            "Number",
            "Object",
            "Override",
            "SafeVarargs",
            "String",
            "SuppressWarnings");

    /** A version may have 63 characters, and is in a path twice: as a folder, and in the name of its client. */
    private static final int MAX_VERSION_LENGTH = 24;

    private final String packageName;
    private final Map<String, String> pinnedClasses;
    private final Problems problems;
    private final NameScope clientAccessors = new NameScope(List.of("apiClient", "kubernetesClient"));

    private ApiNamer(String packageName, Map<String, String> pinnedClasses, Problems problems) {
        this.packageName = packageName;
        this.pinnedClasses = pinnedClasses;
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
     */
    public static Api name(
            List<Kind> kinds,
            String packageName,
            Map<String, String> groupNames,
            Map<String, String> pinnedClasses,
            Problems problems) {
        Map<String, List<Kind>> byGroup =
                kinds.stream().collect(groupingBy(kind -> kind.groupVersion().group(), TreeMap::new, toList()));
        Map<String, String> shortNames = GroupNames.assign(byGroup.keySet(), groupNames, problems);
        ApiNamer namer = new ApiNamer(packageName, pinnedClasses, problems);
        List<Api.Group> groups = new ArrayList<>();
        shortNames.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .forEach(e ->
                        groups.add(namer.group(e.getKey(), e.getValue(), byGroup.getOrDefault(e.getKey(), List.of()))));
        return new Api(packageName, List.copyOf(groups));
    }

    private Api.Group group(String group, String shortName, List<Kind> kinds) {
        Map<GroupVersion, List<Kind>> byVersion =
                kinds.stream().collect(groupingBy(Kind::groupVersion, TreeMap::new, toList()));
        NameScope versionNames = new NameScope(List.of());
        List<Api.Version> versions = new ArrayList<>();
        byVersion.forEach((groupVersion, members) -> {
            String whole = Identifiers.lowerCamel(groupVersion.version());
            String version = whole.substring(0, Math.min(whole.length(), MAX_VERSION_LENGTH));
            String unique = Identifiers.isDeviceName(version) ? version : versionNames.claim(version);
            versions.add(version(groupVersion, shortName, unique, members));
        });
        ClassName informers =
                ClassName.get(packageName, "Informers", Identifiers.legal(Identifiers.upperCamel(shortName)) + "Group");
        return new Api.Group(group, Identifiers.methodName(shortName), informers, List.copyOf(versions));
    }

    private Api.Version version(GroupVersion groupVersion, String group, String version, List<Kind> members) {
        String versionPackage =
                packageName + "." + Identifiers.packageSegment(group) + "." + Identifiers.packageSegment(version);
        List<Kind> kinds =
                members.stream().sorted(Comparator.comparing(Kind::name)).toList();
        NameScope scope = new NameScope(IMPLICIT);
        Set<String> given = new HashSet<>();
        UnaryOperator<String> give = name -> {
            String unique = scope.claim(name);
            given.add(unique);
            return unique;
        };

        // Kinds choose first: a kind called WidgetClient keeps its name, and Widget's client gives way.
        Map<String, String> stems = new HashMap<>();
        for (Kind kind : kinds) {
            if (kind.definition() instanceof Definition.FromClass existing
                    && existing.type().packageName().equals(versionPackage)) {
                String own = existing.type().topLevelClassName().simpleName();
                scope.tryClaim(own);
                given.add(own);
            } else if (kind.definition() instanceof Definition.FromSchema && isPinned(kind, scope)) {
                stems.put(kind.name(), give.apply(pinnedClasses.getOrDefault(kind.id(), "")));
            }
        }
        for (Kind kind : kinds) {
            String name = Identifiers.upperCamel(kind.name());
            if (kind.definition() instanceof Definition.FromSchema && !stems.containsKey(kind.name())) {
                stems.put(kind.name(), give.apply(scope.isFree(name) ? name : name + "Resource"));
            }
        }

        NameScope accessors = new NameScope(List.of());
        List<Api.Resource> resources = new ArrayList<>();
        for (Kind kind : kinds) {
            String stem = stems.getOrDefault(kind.name(), Identifiers.upperCamel(kind.name()));
            resources.add(new Api.Resource(
                    kind,
                    kind.definition() instanceof Definition.FromClass existing
                            ? existing.type()
                            : ClassName.get(versionPackage, stem),
                    accessors.claim(Identifiers.methodName(pluralAccessor(kind))),
                    ClassName.get(versionPackage, give.apply(stem + "Client")),
                    ClassName.get(versionPackage, give.apply(stem + "Lister")),
                    ClassName.get(versionPackage, give.apply(stem + "Informer"))));
        }

        String prefix = Identifiers.legal(Identifiers.upperCamel(group) + Identifiers.upperCamel(version));
        ClassName client = ClassName.get(versionPackage, give.apply(prefix + "Client"));
        ClassName informers = ClassName.get(versionPackage, give.apply(prefix + "Informers"));
        return new Api.Version(
                groupVersion,
                versionPackage,
                Identifiers.methodName(version),
                clientAccessors.claim(Identifiers.methodName(group + Identifiers.upperCamel(version))),
                client,
                informers,
                List.copyOf(resources),
                Set.copyOf(given));
    }

    private boolean isPinned(Kind kind, NameScope scope) {
        String name = pinnedClasses.get(kind.id());
        if (name == null) {
            return false;
        }
        if (SourceVersion.isIdentifier(name) && name.matches("[A-Z]\\w{0,79}") && scope.isFree(name)) {
            return true;
        }
        problems.add(
                Position.of("classNames"),
                "InvalidClassName",
                "\"" + name + "\" cannot name " + kind.id()
                        + ": choose a free name of letters and digits that starts with a capital");
        return false;
    }

    /** Spells the plural with the kind's capitals: {@code NetworkPolicy} and its plural give {@code networkPolicies}. */
    private static String pluralAccessor(Kind kind) {
        String name = kind.name();
        String plural = kind.plural();
        int shared = 0;
        while (shared < Math.min(name.length(), plural.length())
                && Character.toLowerCase(name.charAt(shared)) == plural.charAt(shared)) {
            shared++;
        }
        return Identifiers.lowerCamel(name.substring(0, shared) + plural.substring(shared));
    }
}
