package io.kindsmith.runtime.manager;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A program's arguments, in the forms that Go programs accept: {@code --name value} or {@code --name=value}, with one
 * hyphen or two. Mistakes are {@link IllegalArgumentException}s, which never quote what could be a credential.
 */
final class CommandLine {
    private final Map<Flag<?>, List<String>> given = new HashMap<>();

    CommandLine(List<Flag<?>> known, String... args) {
        Deque<String> rest = new ArrayDeque<>(List.of(args));
        while (!rest.isEmpty()) {
            String[] parts = rest.remove().split("=", 2);
            if (!parts[0].startsWith("-")) {
                throw new IllegalArgumentException("argument " + (args.length - rest.size()) + " is not a flag");
            }
            String name = parts[0].equals("-h") ? "--help" : parts[0].replaceFirst("^--?", "--");
            Flag<?> flag = known.stream()
                    .filter(candidate -> candidate.toString().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("unknown flag " + parts[0]));
            String value;
            if (parts.length == 2) {
                value = parts[1];
            } else if (flag.valueName().isEmpty()) {
                value = "true";
            } else if (rest.isEmpty() || rest.element().startsWith("--")) {
                throw new IllegalArgumentException(flag + " needs a value");
            } else {
                value = rest.remove();
            }
            given.computeIfAbsent(flag, key -> new ArrayList<>()).add(value);
        }
    }

    /** Returns the value that was given, and never the flag's default. */
    <T> Optional<T> get(Flag<T> flag) {
        return Optional.ofNullable(given.get(flag)).flatMap(flag::read);
    }
}
