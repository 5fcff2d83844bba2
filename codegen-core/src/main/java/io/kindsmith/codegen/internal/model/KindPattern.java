package io.kindsmith.codegen.internal.model;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Picks kinds as {@code group/version/Kind}, or {@code version/Kind} in the core group. A star stands for any text
 * within a part, and a lone star for every kind.
 */
public record KindPattern(String group, String version, String kind) {

    /** Returns the pattern, or reports why {@code text}, found in {@code setting}, is none. */
    public static Optional<KindPattern> parse(String text, String setting, Problems problems) {
        String[] parts = text.strip().split("/", -1);
        if (Arrays.stream(parts).noneMatch(String::isEmpty)) {
            if (parts.length == 3) {
                return Optional.of(new KindPattern(parts[0].equals("core") ? "" : parts[0], parts[1], parts[2]));
            }
            if (parts.length == 2) {
                return Optional.of(new KindPattern("", parts[0], parts[1]));
            }
            if (parts[0].equals("*") && parts.length == 1) {
                return Optional.of(new KindPattern("*", "*", "*"));
            }
        }
        problems.add(
                Position.of(setting),
                "InvalidKindPattern",
                "\"" + text + "\" does not name kinds: write apps/v1/Deployment, v1/Pod, apps/v1/* or *");
        return Optional.empty();
    }

    public boolean matches(GroupVersion groupVersion, String name) {
        return glob(group, groupVersion.group()) && glob(version, groupVersion.version()) && glob(kind, name);
    }

    private static boolean glob(String pattern, String text) {
        return text.matches(
                Arrays.stream(pattern.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*")));
    }
}
