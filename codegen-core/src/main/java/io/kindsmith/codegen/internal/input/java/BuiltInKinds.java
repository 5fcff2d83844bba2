package io.kindsmith.codegen.internal.input.java;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.KindPattern;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Verb;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Picks fabric8's kinds by pattern, and knows what their classes do not say: the verbs that the API server offers. */
final class BuiltInKinds {
    private static final Position SETTING = Position.of("builtIns");

    // The tables name kinds as group/Kind, since every version of a kind behaves alike.

    /** Bodies of requests to another kind's subresource, which have no URL of their own. */
    private static final Map<String, String> SUBRESOURCES = Map.of(
            "autoscaling/Scale", "scale",
            "extensions/Scale", "scale",
            "policy/Eviction", "pods/eviction",
            "authentication.k8s.io/TokenRequest", "serviceaccounts/token");

    private static final Set<String> SCALABLE = Set.of(
            "/ReplicationController",
            "apps/Deployment",
            "apps/ReplicaSet",
            "apps/StatefulSet",
            "extensions/Deployment",
            "extensions/ReplicaSet");

    private BuiltInKinds() {}

    static List<Kind> select(List<String> patterns, Fabric8 fabric8, Problems problems) throws IOException {
        if (patterns.isEmpty()) {
            return List.of();
        }
        if (!fabric8.isPresent()) {
            problems.add(SETTING, "MissingDependency", Fabric8.MISSING);
            return List.of();
        }
        Collection<Fabric8.Model> models = fabric8.models();
        Map<String, Kind> chosen = new TreeMap<>();
        for (String text : patterns) {
            KindPattern.parse(text, SETTING.source(), problems).ifPresent(pattern -> {
                List<Fabric8.Model> matches = models.stream()
                        .filter(model -> pattern.matches(model.groupVersion(), model.kind()))
                        .toList();
                List<Fabric8.Model> resources =
                        matches.stream().filter(BuiltInKinds::isResource).toList();
                resources.forEach(model -> chosen.put(model.id(), kind(model, fabric8)));
                if (matches.isEmpty()) {
                    problems.add(
                            SETTING,
                            "UnknownBuiltIn",
                            "fabric8 has no kind that matches \"" + text + "\": did you mean "
                                    + nearest(text.strip(), pattern, models) + "?");
                } else if (resources.isEmpty()) {
                    Fabric8.Model body = matches.get(0);
                    problems.add(
                            SETTING,
                            "NotAResource",
                            body.id() + " is sent to the " + SUBRESOURCES.get(key(body))
                                    + " subresource and has no URL of its own: leave it out");
                }
            });
        }
        return List.copyOf(chosen.values());
    }

    static Set<Verb> verbs(String group, String kind, boolean statusField) {
        String key = group + "/" + kind;
        if (key.equals("/Binding") || key.matches("(authentication|authorization)\\.k8s\\.io/.*Review")) {
            return Set.of(Verb.CREATE);
        }
        if (key.equals("/ComponentStatus") || group.equals("metrics.k8s.io")) {
            return Set.of(Verb.GET, Verb.LIST);
        }
        Set<Verb> verbs = Verb.standard(statusField, SCALABLE.contains(key));
        if (key.equals("/Namespace")) {
            verbs.remove(Verb.DELETE_COLLECTION);
        }
        return verbs;
    }

    private static Kind kind(Fabric8.Model model, Fabric8 fabric8) {
        return new Kind(
                model.groupVersion(),
                model.kind(),
                fabric8.plural(model),
                fabric8.isNamespaced(model),
                verbs(model.groupVersion().group(), model.kind(), fabric8.hasStatus(model)),
                null,
                new Definition.FromClass(ClassName.get(model.type()), true, false),
                SETTING);
    }

    private static boolean isResource(Fabric8.Model model) {
        return !SUBRESOURCES.containsKey(key(model));
    }

    private static String key(Fabric8.Model model) {
        return model.groupVersion().group() + "/" + model.kind();
    }

    /** A kind that is spelled right counts for more than its group, which people shorten or leave out. */
    private static String nearest(String text, KindPattern pattern, Collection<Fabric8.Model> models) {
        boolean anyKind = pattern.kind().equals("*");
        Comparator<Fabric8.Model> byKind =
                Comparator.comparingInt(model -> anyKind ? 0 : distance(pattern.kind(), model.kind()));
        return models.stream()
                .filter(BuiltInKinds::isResource)
                .min(byKind.thenComparing(model -> !model.groupVersion().group().startsWith(pattern.group() + "."))
                        .thenComparingInt(model -> distance(text, anyKind ? model.groupVersion() + "/*" : model.id())))
                .map(model -> anyKind ? model.groupVersion() + "/*" : model.id())
                .orElse("*");
    }

    /** The number of edits between two words, whatever their case. */
    private static int distance(String first, String second) {
        int[] row = new int[second.length() + 1];
        Arrays.setAll(row, j -> j);
        for (int i = 0; i < first.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < second.length(); j++) {
                int replace = diagonal + (first.regionMatches(true, i, second, j, 1) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replace, Math.min(row[j], diagonal) + 1);
            }
        }
        return row[second.length()];
    }
}
