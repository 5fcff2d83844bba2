package io.kindsmith.codegen.internal.shape;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.kindsmith.codegen.internal.names.ReservedNames;
import io.kindsmith.codegen.internal.names.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Finds the sites that are one type upstream. They have the same fields of the same Java types, and either their
 * fields have the same descriptions or the sites have the same name. Sites that only look alike stay apart.
 */
final class Merger {
    private Merger() {}

    /** Puts every site into a group. {@code sites} has each site before those nested in it. */
    static List<Group> merge(List<Site> sites) {
        List<Group> groups = new ArrayList<>();
        // A site's structure includes the groups of its fields, so the lowest sites go first.
        Map<Site, Integer> heights = new HashMap<>();
        Map<Integer, List<Site>> levels = new TreeMap<>();
        for (int i = sites.size() - 1; i >= 0; i--) {
            Site site = sites.get(i);
            if (site.parent == null) {
                groups.add(new Group(List.of(site)));
            } else {
                int height = heights.getOrDefault(site, 0);
                heights.merge(site.parent, height + 1, Math::max);
                levels.computeIfAbsent(height, unused -> new ArrayList<>()).add(site);
            }
        }
        for (List<Site> level : levels.values()) {
            level.sort(Site.ORDER);
            for (List<Site> alike : partition(level, Merger::structure)) {
                splitByPin(sameType(alike)).forEach(members -> groups.add(new Group(members)));
            }
        }
        groups.sort(Comparator.comparing(Group::first, Site.ORDER));
        return groups;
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

    /** Each pinned name gets a class. Sites without a pin follow the shallowest pinned site of their type. */
    private static Collection<List<Site>> splitByPin(Collection<List<Site>> types) {
        Map<Object, List<Site>> groups = new LinkedHashMap<>();
        for (List<Site> sites : types) {
            Object shared = sites.stream()
                    .filter(site -> site.pin != null)
                    .min(Site.ORDER)
                    .<Object>map(site -> site.pin)
                    .orElse(sites.get(0));
            for (Site site : sites) {
                groups.computeIfAbsent(site.pin != null ? site.pin : shared, unused -> new ArrayList<>())
                        .add(site);
            }
        }
        return groups.values();
    }

    private static Object structure(Site site) {
        if (site.isEnum()) {
            return Set.copyOf(site.schema.enumValues());
        }
        Map<String, Object> fields = new HashMap<>();
        site.members.forEach(member -> fields.put(member.name(), List.of(identity(member.type()), member.nullable())));
        return fields;
    }

    private static Object identity(ValueType type) {
        if (type instanceof ValueType.Generated generated) {
            return generated.site().group();
        } else if (type instanceof ValueType.Enumerated enumerated) {
            return enumerated.site().group();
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
