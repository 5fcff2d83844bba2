package io.kindsmith.codegen.internal.input.java.copy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lombok.config files in a folder and above it, which can rename every accessor below them. */
final class LombokConfig {
    private static final Pattern SETTING = Pattern.compile("([\\w.]+)\\s*([-+]?=)\\s*(.*)");

    private final Map<Path, Map<String, List<String>>> byFolder = new HashMap<>();

    /** Returns a key's value, or its values if it is a list. */
    List<String> values(@Nullable Path folder, String key) {
        return settings(folder).getOrDefault(key.toLowerCase(Locale.ROOT), List.of());
    }

    private Map<String, List<String>> settings(@Nullable Path folder) {
        if (folder == null) {
            return Map.of();
        }
        Map<String, List<String>> settings = byFolder.get(folder);
        if (settings == null) {
            List<String> lines = lines(folder.resolve("lombok.config"), new HashSet<>());
            boolean top = lines.stream().anyMatch(line -> line.matches("(?i)config\\.stopBubbling\\s*=\\s*true"));
            settings = new HashMap<>(top ? Map.of() : settings(folder.getParent()));
            for (String line : lines) {
                apply(line, settings);
            }
            byFolder.put(folder, settings);
        }
        return settings;
    }

    private static void apply(String line, Map<String, List<String>> settings) {
        Matcher setting = SETTING.matcher(line);
        if (line.startsWith("clear ")) {
            settings.remove(line.substring("clear ".length()).strip().toLowerCase(Locale.ROOT));
        } else if (setting.matches()) {
            String key = setting.group(1).toLowerCase(Locale.ROOT);
            List<String> values = new ArrayList<>(settings.getOrDefault(key, List.of()));
            switch (setting.group(2)) {
                case "+=" -> values.add(setting.group(3));
                case "-=" -> values.remove(setting.group(3));
                default -> values = List.of(setting.group(3).toLowerCase(Locale.ROOT));
            }
            settings.put(key, values);
        }
    }

    private static List<String> lines(Path file, Set<Path> imported) {
        List<String> lines = new ArrayList<>();
        if (Files.isRegularFile(file) && imported.add(file.normalize())) {
            try {
                for (String line : new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                        .lines()
                        .map(String::strip)
                        .toList()) {
                    if (line.startsWith("import ")) {
                        lines.addAll(lines(
                                file.resolveSibling(
                                        line.substring("import ".length()).strip()),
                                imported));
                    } else {
                        lines.add(line);
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot read " + file, e);
            }
        }
        return lines;
    }
}
