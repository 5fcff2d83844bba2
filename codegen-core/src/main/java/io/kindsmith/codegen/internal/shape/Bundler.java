package io.kindsmith.codegen.internal.shape;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Keeps together the sites that have one class in the lock, however they have come to differ. The class gets the fields
 * of them all, each with one type that holds the values of every site. Only settings split such a class.
 */
final class Bundler {
    private Bundler() {}

    /** Returns the sites that still need a class, in the same order. Those of one bundle agree on their fields' types. */
    static List<Site> bundle(List<Site> found, PathSettings settings) {
        if (found.stream().allMatch(site -> site.locked == null)) {
            return found;
        }
        assign(found);
        boolean split = true;
        while (split) {
            split = false;
            for (List<Site> bundle : shared(found)) {
                split |= splitBySettings(bundle, settings);
            }
        }
        shared(found).forEach(Bundler::unifyFields);
        Set<Site> used = reachable(found);
        return found.stream().filter(used::contains).toList();
    }

    /** A new field of a class has one type, so the sites at that field are a bundle too. */
    private static void assign(List<Site> sites) {
        Map<Object, Bundle> bundles = new HashMap<>();
        for (Site site : sites) {
            if (site.role == Site.Role.KIND) {
                continue;
            }
            if (site.locked != null) {
                site.bundle = bundles.computeIfAbsent(site.locked.name(), unused -> new Bundle(true));
            } else if (site.parent != null) {
                Object field = List.of(site.parent.bundle, site.path.name(), site.isEnum());
                site.bundle = bundles.computeIfAbsent(field, unused -> new Bundle(false));
            }
        }
    }

    private static Collection<List<Site>> shared(List<Site> sites) {
        return sites.stream().collect(groupingBy(site -> site.bundle, LinkedHashMap::new, toList())).values().stream()
                .filter(bundle -> bundle.size() > 1)
                .map(bundle -> bundle.stream().sorted(Site.ORDER).toList())
                .toList();
    }

    /** Sites leave a bundle if a setting gives them another name, or gives one of their fields another class. */
    private static boolean splitBySettings(List<Site> bundle, PathSettings settings) {
        List<Site> pinned = bundle.stream().filter(site -> site.pin != null).toList();
        if (split(pinned, site -> true, site -> Objects.requireNonNull(site.pin))) {
            return true;
        }
        for (Map.Entry<String, Map<Site, ValueType>> field : fields(bundle).entrySet()) {
            Map<Site, ValueType> types = field.getValue();
            if (split(
                    List.copyOf(types.keySet()),
                    site -> settings.reaches(site.path.child(field.getKey())),
                    site -> classOf(Objects.requireNonNull(types.get(site))))) {
                return true;
            }
        }
        return false;
    }

    /** Moves the configured sites whose key is not that of the others into a new bundle for each key. */
    private static boolean split(List<Site> sites, Predicate<Site> configured, Function<Site, Object> key) {
        if (sites.isEmpty()) {
            return false;
        }
        Object usual =
                key.apply(sites.stream().filter(configured.negate()).findFirst().orElse(sites.get(0)));
        Map<Object, Bundle> parts = new HashMap<>();
        for (Site site : sites) {
            if (configured.test(site) && !key.apply(site).equals(usual)) {
                site.bundle = parts.computeIfAbsent(key.apply(site), unused -> new Bundle(false));
            }
        }
        return !parts.isEmpty();
    }

    private static Object classOf(ValueType type) {
        Site site = type.site();
        if (site != null) {
            return site.bundle;
        }
        return type.innermost() instanceof ValueType.Existing existing
                ? existing.reused().type()
                : type.innermost();
    }

    /** Returns each field's type by site. Where the schema keeps unknown fields, one that it lacks may hold anything. */
    private static Map<String, Map<Site, ValueType>> fields(List<Site> bundle) {
        Map<String, Map<Site, ValueType>> fields = new LinkedHashMap<>();
        for (Site site : bundle) {
            site.members.forEach(member -> fields.computeIfAbsent(member.name(), unused -> new LinkedHashMap<>())
                    .put(site, member.type()));
        }
        for (Site site : bundle) {
            if (site.schema.preservesUnknownFields() || site.schema.element() != null) {
                fields.values().forEach(types -> types.putIfAbsent(site, ValueType.Json.ANY));
            }
        }
        return fields;
    }

    private static void unifyFields(List<Site> bundle) {
        Map<String, ValueType> common = new HashMap<>();
        fields(bundle)
                .forEach((name, types) -> types.values().forEach(type -> common.merge(name, type, Bundler::join)));
        for (Site site : bundle) {
            site.members.replaceAll(member -> new Site.Member(
                    member.name(),
                    member.schema(),
                    join(member.type(), common.getOrDefault(member.name(), member.type())),
                    member.nullable()));
        }
    }

    /** Returns the narrowest type that holds the values of both. If that is a generated class, it has a's site. */
    private static ValueType join(ValueType a, ValueType b) {
        if (a instanceof ValueType.ListOf x && b instanceof ValueType.ListOf y) {
            ValueType element = join(x.element(), y.element());
            return new ValueType.ListOf(
                    element, x.nullableElements() || y.nullableElements() || element.equals(ValueType.Json.ANY));
        } else if (a instanceof ValueType.MapOf x && b instanceof ValueType.MapOf y) {
            ValueType element = join(x.element(), y.element());
            return new ValueType.MapOf(
                    element, x.nullableElements() || y.nullableElements() || element.equals(ValueType.Json.ANY));
        } else if (a.getClass() == b.getClass() && classOf(a).equals(classOf(b))) {
            return a instanceof ValueType.Existing x && b instanceof ValueType.Existing y
                    ? new ValueType.Existing(x.reused().alsoFor(y.reused()))
                    : a;
        }
        for (ValueType.Scalar wider : ValueType.Scalar.values()) {
            if (wider.holds(a) && wider.holds(b)) {
                return wider;
            }
        }
        return ValueType.Json.ANY;
    }

    /** A field whose sites have no class in common has none at all, and nothing below it is generated. */
    private static Set<Site> reachable(List<Site> sites) {
        Deque<Site> queue = new ArrayDeque<>();
        sites.stream().filter(site -> site.role == Site.Role.KIND).forEach(queue::add);
        Set<Site> reached = new HashSet<>(queue);
        while (!queue.isEmpty()) {
            for (Site.Member member : queue.remove().members) {
                Site below = member.type().site();
                if (below != null && reached.add(below)) {
                    queue.add(below);
                }
            }
        }
        return reached;
    }
}
