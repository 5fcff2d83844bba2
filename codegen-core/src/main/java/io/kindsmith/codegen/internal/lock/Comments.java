package io.kindsmith.codegen.internal.lock;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Carries a lock's comments over when it is written again. Each stays above the entry that it was above. */
final class Comments {
    /** The entries that the last line lies within: a package, a group, a version, a class and a member. */
    private final List<String> path = new ArrayList<>();

    private Comments() {}

    /** Returns {@code fresh} with the comments of {@code old}. Those whose entry is gone stay above the last line. */
    static List<String> carry(List<String> old, List<String> fresh) {
        Map<List<String>, List<String>> byEntry = new HashMap<>();
        List<List<String>> blocks = new ArrayList<>();
        List<String> block = new ArrayList<>();
        Comments before = new Comments();
        for (String line : old) {
            if (line.strip().startsWith("#")) {
                block.add(line.stripTrailing());
            } else if (!line.isBlank()) {
                List<String> entry = before.enter(line);
                if (!block.isEmpty()) {
                    blocks.add(block);
                    byEntry.put(entry, block);
                    block = new ArrayList<>();
                }
            }
        }
        List<String> lines = new ArrayList<>();
        Comments after = new Comments();
        for (String line : fresh) {
            List<String> comments = line.isBlank() ? null : byEntry.remove(after.enter(line));
            if (comments != null) {
                blocks.remove(comments);
                lines.addAll(comments);
            }
            lines.add(line);
        }
        blocks.forEach(homeless -> lines.addAll(lines.size() - 1, homeless));
        lines.addAll(block);
        return lines;
    }

    private List<String> enter(String text) {
        try {
            Line line = new Line(0, text.strip());
            int depth = switch (line.keyword) {
                case "group" -> 1;
                case "version" -> 2;
                case "kind", "class", "enum" -> 3;
                case "" -> 4;
                default -> 0;
            };
            path.subList(Math.min(depth, path.size()), path.size()).clear();
            path.add(line.keyword + " " + line.subject);
            return List.copyOf(path);
        } catch (Line.DamagedException e) {
            throw new IllegalStateException("A damaged lock is never written: " + text, e);
        }
    }
}
