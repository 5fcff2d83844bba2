package io.kindsmith.codegen.internal.names;

import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.outline.Outline;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Gives each API group a short name: its first label, or as many labels as tell it from the others. Kubernetes' own
 * groups keep the shortest, so {@code networking.k8s.io} is {@code networking} and Istio's {@code networkingIstio}.
 * Beside {@code gateway.networking.k8s.io}, its experimental twin in {@code x-k8s.io} is {@code gatewayX}.
 */
final class GroupNames {
    private static final String EXPERIMENTAL = ".x-k8s.io";

    private GroupNames() {}

    /** Returns a name in lower camel case for each group; no two differ by case alone. */
    static Map<String, String> assign(
            Set<String> groups, Map<String, String> chosen, Outline locked, Problems problems) {
        NameScope scope = new NameScope(ReservedNames.ENTRY_POINTS);
        Map<String, String> names = new HashMap<>();
        new TreeMap<>(chosen).forEach((key, name) -> {
            String group = key.equals("core") ? "" : key;
            Position setting = Position.of("groupNames");
            if (!groups.contains(group)) {
                problems.add(setting, "UnknownGroup", "no kind is in group \"" + key + "\": the groups are " + groups);
            } else if (!name.matches("[a-z][A-Za-z0-9]{0,62}") || Identifiers.isKeyword(name)) {
                problems.add(
                        setting,
                        "InvalidGroupName",
                        "\"" + name + "\" cannot name " + key + ": use letters and digits, as in certManager");
            } else if (!scope.tryClaim(name)) {
                problems.add(setting, "GroupNameTaken", "\"" + name + "\" is taken: choose another for " + key);
            } else {
                names.put(group, name);
            }
        });
        locked.groups().entrySet().stream()
                .filter(entry -> !names.containsKey(entry.getKey()))
                .sorted(Comparator.comparing(entry -> !entry.getValue().isLive()))
                .forEach(entry -> {
                    if (scope.tryClaim(entry.getValue().name()) && groups.contains(entry.getKey())) {
                        names.put(entry.getKey(), entry.getValue().name());
                    }
                });
        List<String> rest = groups.stream()
                .filter(group -> !names.containsKey(group))
                .sorted(Comparator.comparing((String group) -> !isKubernetes(group))
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
        Rivals rivals = new Rivals(rest.stream()
                .filter(group -> !groups.contains(standardOf(group)))
                .toList());
        for (String group : rest) {
            String standard = names.get(standardOf(group));
            names.put(group, scope.claim(standard != null ? standard + "X" : shortest(group, rivals, scope)));
        }
        return names;
    }

    private static String shortest(String group, Rivals rivals, NameScope scope) {
        int count = 1;
        while (count < labels(group).size() && !(scope.isFree(prefix(group, count)) && rivals.isAlone(group, count))) {
            count++;
        }
        return prefix(group, count);
    }

    /** Returns the group of which {@code group} is the experimental twin, or a name that no group has. */
    private static String standardOf(String group) {
        return group.endsWith(EXPERIMENTAL)
                ? group.substring(0, group.length() - EXPERIMENTAL.length()) + ".k8s.io"
                : ".";
    }

    /** Counts the groups that want each name. Only Kubernetes' own groups are rivals to its own. */
    private static final class Rivals {
        private final Map<String, Integer> all = new HashMap<>();
        private final Map<String, Integer> kubernetes = new HashMap<>();

        Rivals(List<String> groups) {
            for (String group : groups) {
                IntStream.rangeClosed(1, labels(group).size())
                        .mapToObj(count -> prefix(group, count).toLowerCase(Locale.ROOT))
                        .distinct()
                        .forEach(name -> {
                            all.merge(name, 1, Integer::sum);
                            kubernetes.merge(name, isKubernetes(group) ? 1 : 0, Integer::sum);
                        });
            }
        }

        boolean isAlone(String group, int count) {
            String name = prefix(group, count).toLowerCase(Locale.ROOT);
            return (isKubernetes(group) ? kubernetes : all).getOrDefault(name, 0) <= 1;
        }
    }

    private static String prefix(String group, int count) {
        List<String> labels = labels(group);
        String name = Identifiers.lowerCamel(String.join(".", labels.subList(0, Math.min(count, labels.size()))));
        // A group may be 253 characters long, which no path should be.
        return name.substring(0, Math.min(name.length(), 40));
    }

    private static List<String> labels(String group) {
        return List.of((group.isEmpty() ? "core" : group).split("\\.", -1));
    }

    private static boolean isKubernetes(String group) {
        return !group.contains(".") || group.endsWith(".k8s.io");
    }
}
