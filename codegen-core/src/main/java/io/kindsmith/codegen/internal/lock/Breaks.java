package io.kindsmith.codegen.internal.lock;

import io.kindsmith.codegen.internal.classpath.Fabric8Names;
import io.kindsmith.codegen.internal.model.GroupVersion;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.outline.JavaType;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.shape.ModelOptions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Compares two outlines as a caller sees them, by following the same getters in both. It does not rely on how the later
 * one came about. A name or a type that a setting asks for is no break: the publisher has chosen it.
 */
final class Breaks {
    /** The classes that one chain of getters gave before, and gives now. */
    private record Pair(Outline.Type before, Outline.Type now) {}

    private final Set<String> chosen = new HashSet<>();
    private final Set<String> settingPaths = new HashSet<>();

    /** The fields of the later outline that a setting's path ends at. */
    private final Set<Outline.Field> configured = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Map<String, String> groupNames;
    private final boolean reuseKubernetesTypes;
    private final List<Problems.Entry> found = new ArrayList<>();

    private Breaks(Map<String, String> groupNames, ModelOptions options) {
        this.groupNames = groupNames;
        this.reuseKubernetesTypes = options.reuseKubernetesTypes();
        chosen.addAll(options.classNames().values());
        options.existingClasses().values().forEach(name -> chosen.add(name.replace('$', '.')));
        settingPaths.addAll(options.classNames().keySet());
        settingPaths.addAll(options.existingClasses().keySet());
    }

    /** {@code now} has every entry of {@code before}, if only as retired. */
    static List<Problems.Entry> between(
            Outline before, Outline now, Map<String, String> groupNames, ModelOptions options) {
        Breaks breaks = new Breaks(groupNames, options);
        before.groups().forEach((name, group) -> breaks.group(name, group, same(now.groups(), name)));
        return breaks.found;
    }

    static Problems.Entry entry(int line, String message) {
        return new Problems.Entry(Findings.at(line), "BreakingChange", message);
    }

    private void group(String name, Outline.Group before, Outline.Group now) {
        if (before.isLive() && !before.name().equals(now.name()) && !groupNames.containsValue(now.name())) {
            add(before.line(), "the group " + name + " is renamed from " + before.name() + " to " + now.name());
        }
        before.versions().forEach((version, old) -> {
            if (old.isLive()) {
                version(new GroupVersion(name, version), old, same(now.versions(), version));
            }
        });
    }

    private void version(GroupVersion id, Outline.Version before, Outline.Version now) {
        exceptions(id.toString(), before.exceptions(), now.exceptions(), before.line());
        Deque<Pair> queue = new ArrayDeque<>();
        before.kinds().forEach((name, old) -> {
            Outline.Kind kind = same(now.kinds(), name);
            if (!old.type().retired() && kind(id + "/" + name, old, kind)) {
                queue.add(new Pair(old.type(), kind.type()));
                settingPaths.forEach(path -> follow(path, id + "/" + name, kind.type(), now));
            }
        });
        Set<List<String>> seen = new HashSet<>();
        while (!queue.isEmpty()) {
            Pair pair = queue.remove();
            if (seen.add(List.of(pair.before().name(), pair.now().name()))) {
                String owner = id + " " + pair.before().name();
                constants(owner, pair);
                pair.before().fields().forEach((name, old) -> {
                    Outline.Field field = pair.now().fields().get(name);
                    if (old.retired()) {
                        return;
                    }
                    String getter = owner + ".get" + old.stem() + "()";
                    if (field == null || field.retired()) {
                        add(old.line(), getter + " is gone: the schema no longer has the field " + Line.spell(name));
                    } else if (!old.type().equals(field.type()) && !isChosen(old.type(), field)) {
                        add(old.line(), getter + " changes from " + old.type() + " to " + field.type());
                    } else if (!old.stem().equals(field.stem())) {
                        add(old.line(), getter + " is renamed to get" + field.stem() + "()");
                    }
                    Outline.Type from = before.leafOf(old.type());
                    Outline.Type to = field == null || field.retired() ? null : now.leafOf(field.type());
                    if (from != null && to != null && !from.retired()) {
                        queue.add(new Pair(from, to));
                    }
                });
            }
        }
    }

    /** Returns whether the kind still has a generated class, whose fields are to be compared. */
    private boolean kind(String id, Outline.Kind before, Outline.Kind now) {
        int line = before.type().line();
        if (now.type().retired()) {
            add(line, "the kind " + id + " is gone");
            return false;
        }
        String name = now.type().name();
        if (!before.type().name().equals(name) && !chosen.contains(name)) {
            add(line, "the class of " + id + " changes from " + before.type().name() + " to " + name);
        }
        exceptions(id, before.exceptions(), now.exceptions(), line);
        if (before.namespaced() != now.namespaced()) {
            add(line, id + (now.namespaced() ? " becomes namespaced" : " is no longer namespaced"));
        }
        String lost = before.verbs().stream()
                .filter(verb -> !now.verbs().contains(verb))
                .sorted()
                .map(Verbs::methodName)
                .collect(Collectors.joining(", "));
        if (!lost.isEmpty()) {
            add(line, "the client of " + id + " loses " + lost);
        }
        return now.isGenerated();
    }

    /** A derived name is displaced only when a setting or a class of the user's takes it. */
    private void exceptions(String id, Map<Outline.Role, String> before, Map<Outline.Role, String> now, int line) {
        now.forEach((role, name) -> {
            if (!Objects.equals(before.get(role), name)) {
                add(line, "a name that " + id + " had is taken, and becomes " + name);
            }
        });
    }

    private void constants(String owner, Pair pair) {
        pair.before().constants().forEach((value, old) -> {
            Outline.Constant constant = pair.now().constants().get(value);
            if (!old.retired() && (constant == null || constant.retired())) {
                add(
                        old.line(),
                        owner + "." + old.name() + " is gone: the schema no longer allows " + Line.quote(value));
            }
        });
    }

    /** Notes the field that a setting's {@code path} ends at, if it lies below {@code owner}. */
    private void follow(String path, String ownerPath, Outline.Type owner, Outline.Version version) {
        owner.fields().forEach((name, field) -> {
            String fieldPath = ownerPath + "." + name;
            Outline.Type below = version.leafOf(field.type());
            if (path.equals(fieldPath)) {
                configured.add(field);
            } else if (below != null && path.startsWith(fieldPath + ".")) {
                follow(path, fieldPath, below, version);
            }
        });
    }

    /** A setting excuses its own field, and the other uses of a class that it renames. */
    private boolean isChosen(JavaType before, Outline.Field field) {
        JavaType now = field.type();
        if (before.leaf().equals(now.leaf())) {
            return false;
        }
        boolean renamed = before.hasGeneratedLeaf() && now.hasGeneratedLeaf();
        boolean sameNesting = before.containers().equals(now.containers());
        return (!reuseKubernetesTypes && Fabric8Names.isKubernetesModel(before.leaf()))
                || (chosen.contains(now.leaf())
                        && (renamed || configured.contains(field))
                        && (sameNesting || before.leaf().equals(JavaType.OBJECT.leaf())));
    }

    private void add(int line, String message) {
        found.add(entry(line, message));
    }

    private static <T> T same(Map<String, T> entries, String key) {
        return Objects.requireNonNull(entries.get(key));
    }
}
