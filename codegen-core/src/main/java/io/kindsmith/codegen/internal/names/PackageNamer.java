package io.kindsmith.codegen.internal.names;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.outline.Outline.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.SourceVersion;

/**
 * Names the kinds of one version, with their clients, listers, informers and accessors. The user's own classes and
 * settings choose first, then the lock, then what is new.
 */
final class PackageNamer {
    private record KindClass(String kind) {}

    private record Derived(String kind, Role role) {}

    /** A class below the kinds, which is named later. */
    private record Model(String name) {}

    private final String packageName;
    private final List<Kind> kinds;
    private final Outline.Version locked;
    private final Map<Role, String> versionNames;
    private final Claims classes = new Claims(ReservedNames.IMPLICIT);
    private final Claims accessors = new Claims(List.of());
    private final Set<String> usersClasses = new HashSet<>();

    /** {@code versionNames} are those that the version's own client and informers should get. */
    PackageNamer(String packageName, List<Kind> kinds, Outline.Version locked, Map<Role, String> versionNames) {
        this.packageName = packageName;
        this.kinds = kinds.stream().sorted(Comparator.comparing(Kind::name)).toList();
        this.locked = locked;
        this.versionNames = versionNames;
    }

    List<Api.Resource> resources(Map<String, String> pinnedClasses, Problems problems) {
        for (Kind kind : kinds) {
            String pin = pinnedClasses.get(kind.id());
            if (kind.definition() instanceof Definition.FromClass existing
                    && existing.type().packageName().equals(packageName)) {
                String own = existing.type().topLevelClassName().simpleName();
                classes.reserve(own, own);
                usersClasses.add(own);
            } else if (kind.definition() instanceof Definition.FromSchema && pin != null) {
                pin(kind, pin, problems);
            }
        }
        reserveLocked(false);
        reserveLocked(true);
        // Kinds choose first: a kind called WidgetClient keeps its name, and Widget's client gives way.
        List<String> stems = kinds.stream().map(this::stem).toList();
        List<Api.Resource> resources = new ArrayList<>();
        for (int i = 0; i < kinds.size(); i++) {
            resources.add(resource(kinds.get(i), stems.get(i)));
        }
        return List.copyOf(resources);
    }

    /** Returns the version's client or informers. The kinds have been named. */
    ClassName versionClass(Role role) {
        return ClassName.get(packageName, classes.claim(role, Objects.requireNonNull(versionNames.get(role))));
    }

    /** Returns the names that no class below the kinds may have. */
    Set<String> classNames() {
        Set<String> names = new HashSet<>(usersClasses);
        classes.all().forEach((owner, name) -> {
            if (!(owner instanceof Model)) {
                names.add(name);
            }
        });
        return Set.copyOf(names);
    }

    private void pin(Kind kind, String name, Problems problems) {
        if (SourceVersion.isIdentifier(name) && name.matches("[A-Z]\\w{0,79}") && classes.isFree(name)) {
            classes.reserve(new KindClass(kind.name()), name);
        } else {
            problems.add(
                    Position.of("classNames"),
                    "InvalidClassName",
                    "\"" + name + "\" cannot name " + kind.id()
                            + ": choose a free name of letters and digits that starts with a capital");
        }
    }

    private void reserveLocked(boolean retired) {
        List<Map.Entry<String, Outline.Kind>> entries = locked.kinds().entrySet().stream()
                .filter(entry -> entry.getValue().type().retired() == retired)
                .toList();
        for (Map.Entry<String, Outline.Kind> entry : entries) {
            accessors.reserve(entry.getKey(), entry.getValue().accessor());
            if (entry.getValue().isGenerated()) {
                classes.reserve(
                        new KindClass(entry.getKey()), entry.getValue().type().name());
            }
        }
        locked.types().values().stream()
                .filter(type -> type.retired() == retired)
                .forEach(type -> classes.reserve(new Model(type.name()), type.name()));
        for (Map.Entry<String, Outline.Kind> entry : entries) {
            String kind = entry.getKey();
            String stem = Objects.requireNonNullElse(
                    classes.get(new KindClass(kind)), DerivedNames.stem(kind, entry.getValue()));
            DerivedNames.ofKind(stem, entry.getValue().exceptions())
                    .forEach((role, name) -> classes.reserve(new Derived(kind, role), name));
        }
        if (!entries.isEmpty()) {
            List.of(Role.CLIENT, Role.INFORMERS)
                    .forEach(role -> classes.reserve(role, Objects.requireNonNull(versionNames.get(role))));
        }
    }

    private String stem(Kind kind) {
        String name = DerivedNames.stem(kind.name());
        return kind.definition() instanceof Definition.FromSchema
                ? classes.claim(new KindClass(kind.name()), classes.isFree(name) ? name : name + "Resource")
                : name;
    }

    private Api.Resource resource(Kind kind, String stem) {
        return new Api.Resource(
                kind,
                kind.definition() instanceof Definition.FromClass existing
                        ? existing.type()
                        : ClassName.get(packageName, stem),
                accessors.claim(kind.name(), Identifiers.methodName(pluralAccessor(kind))),
                derived(kind, stem, Role.CLIENT),
                derived(kind, stem, Role.LISTER),
                derived(kind, stem, Role.INFORMER));
    }

    private ClassName derived(Kind kind, String stem, Role role) {
        String wish = Objects.requireNonNull(DerivedNames.ofKind(stem, Map.of()).get(role));
        return ClassName.get(packageName, classes.claim(new Derived(kind.name(), role), wish));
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
