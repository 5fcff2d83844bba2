package io.kindsmith.codegen.internal.shape.naming;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.names.NameScope;
import io.kindsmith.codegen.internal.names.ReservedNames;
import io.kindsmith.codegen.internal.names.Words;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.shape.Group;
import io.kindsmith.codegen.internal.shape.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Names the classes of one package. A class is called after its field; if that is taken or vague, its owner's name goes
 * in front. Shallower classes choose first, so nothing deeper can rename them, and a name that two classes of one depth
 * want goes to neither, so their order plays no part.
 */
final class ClassNamer {
    /** With the longest package, the path of a nested builder's class file stays within what Windows accepts. */
    private static final int MAX_LENGTH = 64;

    private final Api.Version version;
    private final NameScope scope = new NameScope(ReservedNames.JAVA_LANG);
    private final Set<String> contested = new HashSet<>();
    private final Set<String> named = new HashSet<>();
    private final Map<Group, String> words = new HashMap<>();

    private ClassNamer(Api.Version version) {
        this.version = version;
        version.classNames().forEach(scope::tryClaim);
    }

    /** Names {@code groups}, which are in the order of their first sites. */
    static void name(List<Group> groups, Api.Version version, Problems problems) {
        ClassNamer namer = new ClassNamer(version);
        for (Group group : groups) {
            String pin = group.pin();
            if (group.first().role == Site.Role.KIND) {
                namer.give(group, group.first().word);
            } else if (pin != null && namer.scope.tryClaim(pin)) {
                namer.give(group, pin);
            } else if (pin != null) {
                problems.add(
                        Position.of("classNames"),
                        "ClassNameTaken",
                        "\"" + pin + "\" cannot name " + version.groupVersion() + "/" + group.first().pathText
                                + ": Java or another class in " + version.packageName()
                                + " has that name. Choose another");
            }
        }
        namer.keepLockedNames(groups);
        groups.stream()
                .filter(group -> !group.isNamed())
                .collect(groupingBy(ClassNamer::turn, TreeMap::new, toList()))
                .values()
                .forEach(namer::nameTogether);
    }

    /** A name in the lock goes to the class that had it, or to none. Those in use choose before those that return. */
    private void keepLockedNames(List<Group> groups) {
        Map<String, Group> holders = new HashMap<>();
        for (Group group : groups) {
            String name = group.lockedName();
            if (name != null && !group.isNamed()) {
                holders.put(name, group);
            }
        }
        version.locked().types().values().stream()
                .sorted(Comparator.comparing(Outline.Type::retired))
                .forEach(type -> {
                    Group holder = holders.get(type.name());
                    if (scope.tryClaim(type.name()) && holder != null) {
                        give(holder, type.name());
                    }
                });
    }

    /** Within a depth, a kind's spec and status choose before the fields beside them. */
    private static int turn(Group group) {
        return 2 * group.first().depth + (group.isPart() ? 0 : 1);
    }

    private void nameTogether(List<Group> groups) {
        Map<Group, List<String>> waiting = new LinkedHashMap<>();
        groups.forEach(group -> waiting.put(group, candidates(group)));
        Map<Group, String> wishes = wishes(waiting);
        while (!wishes.isEmpty()) {
            Map<String, Long> demand = wishes.values().stream().collect(groupingBy(ClassNamer::fold, counting()));
            wishes.forEach((group, wish) -> {
                if (demand.getOrDefault(fold(wish), 0L) == 1) {
                    give(group, scope.claim(wish));
                    waiting.remove(group);
                } else {
                    contested.add(fold(wish));
                }
            });
            wishes = wishes(waiting);
        }
        // Only fields of one object whose names differ by punctuation or case get this far.
        waiting.forEach((group, candidates) -> give(group, scope.claim(candidates.get(0))));
    }

    private Map<Group, String> wishes(Map<Group, List<String>> waiting) {
        Map<Group, String> wishes = new LinkedHashMap<>();
        waiting.forEach((group, candidates) -> candidates.stream()
                .filter(name -> scope.isFree(name) && !contested.contains(fold(name)))
                .findFirst()
                .ifPresent(name -> wishes.put(group, name)));
        return wishes;
    }

    private List<String> candidates(Group group) {
        Site first = group.first();
        if (first.role == Site.Role.COMPONENT) {
            return componentCandidates(first);
        }
        if (group.isPart()) {
            String name = group.shallowest().stream()
                    .filter(site -> site.role == Site.Role.PART)
                    .map(site -> site.word)
                    .min(Comparator.comparingInt(String::length))
                    .orElseThrow();
            return List.of(name, name + "Model");
        }
        String word = word(group);
        List<String> names = new ArrayList<>();
        if (standsAlone(word, group)) {
            names.add(word);
        }
        owners(group).stream()
                .filter(owner -> !Words.endsWith(owner, word))
                .forEach(owner -> names.add(Words.join(owner, word)));
        names.removeIf(name -> name.length() > MAX_LENGTH
                || Words.startsWithDigit(name)
                || ReservedNames.OFTEN_IMPORTED.contains(name));
        if (names.isEmpty()) {
            names.add(shortened(Words.startsWithDigit(word) ? "Value" + word : word));
        }
        return names;
    }

    /** {@code com.acme.v1.Widget} tries {@code Widget}, {@code V1Widget} and {@code AcmeV1Widget}. */
    private List<String> componentCandidates(Site component) {
        List<String> names = new ArrayList<>();
        List<String> segments = List.of(component.pathText.split("\\.", -1));
        for (int start = segments.size() - 1; start >= 0; start--) {
            String name = Words.asciiUpperCamel(String.join(".", segments.subList(start, segments.size())));
            names.add(shortened(Words.startsWithDigit(name) ? "Value" + name : name));
        }
        String simple = names.get(0);
        if (version.resources().stream()
                .anyMatch(kind -> kind.type().simpleName().equals(simple))) {
            names.add(1, "Embedded" + simple);
        }
        names.add(simple + "Model");
        return names;
    }

    private String word(Group group) {
        return words.computeIfAbsent(group, PreferredNames::of);
    }

    private boolean standsAlone(String word, Group group) {
        if (ReservedNames.VAGUE.contains(word)) {
            return false;
        }
        // A one-word enum such as "algorithm" is prefixed with its owner's name, unless it has several owners.
        return !group.first().isEnum()
                || Words.humps(word).size() > 1
                || group.shallowest().stream().map(this::ownerWord).distinct().count() > 1;
    }

    /** Returns the shortest descriptive name of the site's owner: the kind, for a field of its spec or status. */
    private String ownerWord(Site site) {
        Site owner = parentOf(site);
        String name = classOf(owner);
        if (owner.role == Site.Role.NESTED
                && !owner.group().isPart()
                && owner.group().pin() == null) {
            String word = word(owner.group());
            boolean renamed = owner.group().lockedName() != null && !Words.endsWith(name, word);
            name = renamed || ReservedNames.VAGUE.contains(word) ? name : word;
        }
        return name.replaceFirst(owner.role == Site.Role.NESTED ? "(?<=.)Spec$" : "(?<=.)(Spec|Status)$", "");
    }

    /** {@code TlsMode} would seem to belong to {@code Tls}. If it is not within that, it is {@code ListenerTlsMode}. */
    private String ownerPrefix(Site site) {
        String word = ownerWord(site);
        String owner = classOf(parentOf(site));
        boolean misleads = named.contains(word)
                && Words.endsWith(owner, word)
                && Stream.iterate(site.parent, Objects::nonNull, above -> above.parent)
                        .noneMatch(above -> classOf(above).equals(word));
        return misleads ? owner : word;
    }

    /** Returns what may go in front of a name: first what is true of all the shallowest sites, then of the first. */
    private List<String> owners(Group group) {
        List<Function<Site, String>> ways = List.of(this::ownerPrefix, site -> classOf(parentOf(site)));
        List<String> owners = new ArrayList<>();
        for (Function<Site, String> way : ways) {
            String ending =
                    Words.commonEnding(group.shallowest().stream().map(way).toList());
            if (!Set.of("", "Spec", "Status").contains(ending)) {
                owners.add(ending);
            }
        }
        Site root = group.first().root();
        if (group.shallowest().stream().allMatch(site -> site.root().equals(root))) {
            owners.add(classOf(root));
        }
        if (owners.isEmpty()) {
            owners.add("Common");
        }
        ways.forEach(way -> owners.add(way.apply(group.first())));
        owners.add(classOf(root));
        return owners;
    }

    private static Site parentOf(Site site) {
        return Objects.requireNonNull(site.parent);
    }

    private static String classOf(Site site) {
        return site.group().className().simpleName();
    }

    private void give(Group group, String name) {
        named.add(name);
        group.name(ClassName.get(version.packageName(), name));
    }

    private static String shortened(String name) {
        return name.substring(0, Math.min(name.length(), MAX_LENGTH));
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
