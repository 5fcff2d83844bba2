package io.kindsmith.maven.internal;

import java.util.List;
import org.codehaus.plexus.util.SelectorUtils;

/** Ant-style includes and excludes, as Maven's resources have them. No includes means every file. */
public record Patterns(List<String> includes, List<String> excludes) {
    static final Patterns ALL = new Patterns(List.of(), List.of());

    /** Returns whether a relative path with forward slashes is picked. */
    boolean matches(String path) {
        return (includes.isEmpty() || anyMatches(includes, path)) && !anyMatches(excludes, path);
    }

    private static boolean anyMatches(List<String> patterns, String path) {
        return Parameters.texts(patterns).stream()
                .map(pattern -> pattern.replace('\\', '/'))
                .map(pattern -> pattern.endsWith("/") ? pattern + "**" : pattern)
                .anyMatch(pattern -> SelectorUtils.matchPath(pattern, path, "/", true));
    }
}
