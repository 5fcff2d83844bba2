package io.kindsmith.codegen.internal.shape;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.kindsmith.codegen.internal.names.ReservedNames;
import io.kindsmith.codegen.internal.names.Words;
import io.kindsmith.codegen.internal.outline.Outline;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Finds the sites that are one type upstream. They have the same fields of the same Java types, and either their
 * fields have the same descriptions or the sites have the same name. Sites that only look alike stay apart.
 *
 * <p>A {@link Bundle} is never split, and classes that have two names in the lock never merge.
 */
final class Merger {
    private final Map<Bundle, List<Site>> bundles;

    /** The bundle that stands for all those that have merged with it. */
    private final Map<Bundle, Bundle> leaders = new HashMap<>();

    private final Map<Bundle, List<Site>> groups = new LinkedHashMap<>();

    private Merger(List<Site> sites) {
        this.bundles = sites.stream().collect(groupingBy(site -> site.bundle));
    }

    /** Puts every site into a group. {@code sites} has each site before those nested in it. */
    static List<Group> merge(List<Site> sites) {
        return new Merger(sites).group(sites);
    }

    private List<Group> group(List<Site> sites) {
        // A site's structure includes the groups of its fields, so the lowest sites go first.
        Map<Site, Integer> heights = new HashMap<>();
        Map<Integer, List<Site>> levels = new TreeMap<>();
        for (int i = sites.size() - 1; i >= 0; i--) {
            Site site = sites.get(i);
            if (site.parent == null) {
                place(site);
            } else {
                int height = heights.getOrDefault(site, 0);
                heights.merge(site.parent, height + 1, Math::max);
                levels.computeIfAbsent(height, unused -> new ArrayList<>()).add(site);
            }
        }
        for (List<Site> level : levels.values()) {
            level.sort(Site.ORDER);
            for (List<Site> alike : partition(level, this::structure)) {
                List<List<Site>> types =
                        sameType(alike).stream().map(this::wholeBundles).toList();
                for (List<Site> members : splitByName(types)) {
                    members.forEach(site -> leaders.put(site.bundle, members.get(0).bundle));
                    members.forEach(this::place);
                }
                alike.stream().filter(site -> !leaders.containsKey(site.bundle)).forEach(this::place);
            }
        }
        return groups.values().stream()
                .map(Group::new)
                .sorted(Comparator.comparing(Group::first, Site.ORDER))
                .toList();
    }

    private void place(Site site) {
        groups.computeIfAbsent(leader(site), unused -> new ArrayList<>()).add(site);
    }

    private Bundle leader(Site site) {
        return leaders.getOrDefault(site.bundle, site.bundle);
    }

    /** A bundle whose sites differ from each other is like no other class, and stays by itself. */
    private List<Site> wholeBundles(List<Site> type) {
        Map<Bundle, Long> present = type.stream().collect(groupingBy(site -> site.bundle, counting()));
        return type.stream()
                .filter(site ->
                        present.getOrDefault(site.bundle, 0L) == bundleOf(site).size())
                .toList();
    }

    private List<Site> bundleOf(Site site) {
        return Objects.requireNonNull(bundles.get(site.bundle));
    }

    /** Descriptions gather sites first. The gatherings then merge by name, so no chain of likenesses can form. */
    private static Collection<List<Site>> sameType(List<Site> alike) {
        List<Site> parts =
                alike.stream().filter(site -> site.role == Site.Role.PART).toList();
        Map<String, List<Site>> byName = new LinkedHashMap<>();
        for (List<Site> described : partition(alike, Merger::descriptions)) {
            Site first = described.get(0);
            for (Site site : described) {
                // One kind's spec is no other kind's, unless their names say so.
                Site leader = site.role == Site.Role.PART ? site : first;
                String name = leader.role == Site.Role.PART ? "." + sharedPart(leader, parts) : nameOf(leader);
                byName.computeIfAbsent(name.toLowerCase(Locale.ROOT), unused -> new ArrayList<>())
                        .add(site);
            }
        }
        return byName.values();
    }

    /** Two enums called {@code type} are not named alike unless their owners are. */
    private static String nameOf(Site site) {
        boolean vague = site.isEnum() && ReservedNames.VAGUE.contains(site.word);
        return vague && site.parent != null ? site.parent.word + "." + site.word : site.word;
    }

    /** {@code ClusterIssuerSpec} gives way to an {@code IssuerSpec} of the same structure. */
    private static String sharedPart(Site part, List<Site> parts) {
        return parts.stream()
                .map(other -> other.word)
                .filter(word -> Words.endsWith(part.word, word))
                .min(Comparator.comparingInt(String::length))
                .orElse(part.word);
    }

    /** Each pinned or locked name gets a class. Sites without one follow the shallowest named site of their type. */
    private Collection<List<Site>> splitByName(List<List<Site>> types) {
        Map<Object, List<Site>> named = new LinkedHashMap<>();
        for (List<Site> sites : types) {
            Map<Bundle, Optional<String>> names = new HashMap<>();
            Function<Site, Optional<String>> nameOf = site -> names.computeIfAbsent(site.bundle, unused -> given(site));
            Object shared = sites.stream()
                    .filter(site -> nameOf.apply(site).isPresent())
                    .min(Site.ORDER)
                    .<Object>flatMap(nameOf)
                    .orElseGet(Object::new);
            for (Site site : sites) {
                Optional<String> name = nameOf.apply(site);
                named.computeIfAbsent(name.isPresent() ? name.get() : shared, unused -> new ArrayList<>())
                        .add(site);
            }
        }
        return named.values();
    }

    private Optional<String> given(Site site) {
        return bundleOf(site).stream()
                .map(member -> member.pin)
                .filter(Objects::nonNull)
                .findFirst()
                .or(() -> Optional.ofNullable(site.locked)
                        .filter(type -> site.bundle.keepsName)
                        .map(Outline.Type::name));
    }

    private Object structure(Site site) {
        if (site.isEnum()) {
            return Set.copyOf(site.schema.enumValues());
        }
        Map<String, Object> fields = new HashMap<>();
        site.members.forEach(member -> fields.put(member.name(), List.of(identity(member.type()), member.nullable())));
        return fields;
    }

    private Object identity(ValueType type) {
        if (type instanceof ValueType.Generated generated) {
            return leader(generated.site());
        } else if (type instanceof ValueType.Enumerated enumerated) {
            return leader(enumerated.site());
        } else if (type instanceof ValueType.ListOf list) {
            return List.of("list", identity(list.element()), list.nullableElements());
        } else if (type instanceof ValueType.MapOf map) {
            return List.of("map", identity(map.element()), map.nullableElements());
        }
        return type;
    }

    /** Returns what the site's fields, or an enum itself, say; or the site, equal to no other, if they say nothing. */
    private static Object descriptions(Site site) {
        Map<String, String> texts = new HashMap<>();
        if (site.isEnum()) {
            texts.put("", Objects.requireNonNullElse(site.description, ""));
        }
        site.members.forEach(member -> texts.put(
                member.name(), Objects.requireNonNullElse(member.schema().description(), "")));
        return texts.values().stream().allMatch(String::isBlank) ? site : texts;
    }

    private static Collection<List<Site>> partition(List<Site> sites, Function<Site, Object> key) {
        return sites.stream()
                .collect(groupingBy(key, LinkedHashMap::new, toList()))
                .values();
    }
}
