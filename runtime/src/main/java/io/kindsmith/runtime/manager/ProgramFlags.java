package io.kindsmith.runtime.manager;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All the flags of one program: its own, and then the standard ones. */
record ProgramFlags(List<Flag<?>> own) {
    static final ProgramFlags STANDARD = new ProgramFlags(List.of());

    /** Two libraries may bring the same flag, but not two flags of one name, or two defaults for one. */
    ProgramFlags with(Collection<? extends Flag<?>> more) {
        List<Flag<?>> flags = new ArrayList<>(own);
        for (Flag<?> flag : more) {
            if (flags.stream()
                    .anyMatch(
                            known -> known.equals(flag) && known.defaultValue().equals(flag.defaultValue()))) {
                continue;
            }
            String name = flag.toString();
            if (name.equals("--h") || all(flags).stream().map(Flag::toString).anyMatch(name::equals)) {
                throw new IllegalArgumentException("there is already a flag " + name);
            }
            flags.add(flag);
        }
        return new ProgramFlags(List.copyOf(flags));
    }

    private static List<Flag<?>> all(List<Flag<?>> own) {
        return Stream.concat(own.stream(), StandardFlags.ALL.stream()).toList();
    }

    CommandLine parse(String... args) {
        return new CommandLine(all(own), args);
    }

    /** Reads every value now, so that a wrong one is reported before anything is started. */
    ManagerOptions apply(CommandLine given, ManagerOptions defaults) {
        ManagerOptions options = StandardFlags.apply(given, defaults).declaredFlags(own);
        for (Flag<?> flag : own) {
            options = apply(flag, given, options);
        }
        return options;
    }

    private static <T> ManagerOptions apply(Flag<T> flag, CommandLine given, ManagerOptions options) {
        Optional<T> otherwise = options.valueOf(flag);
        // An unset variable in a manifest or a script must not pass for a required value.
        T value = given.get(flag)
                .filter(found -> otherwise.isPresent() || !found.equals(""))
                .or(() -> otherwise)
                .orElseThrow(() -> new IllegalArgumentException(flag + " is required"));
        return options.flag(flag, value);
    }

    String usage(String program, ManagerOptions defaults) {
        StringBuilder text = new StringBuilder("Usage: " + program + " [flags]\n\n");
        for (Flag<?> flag : own) {
            text.append(
                    entry(flag, defaults.valueOf(flag).map(ProgramFlags::note).orElse(" Required.")));
        }
        Map<Flag<?>, Object> standard = StandardFlags.defaults(defaults);
        for (Flag<?> flag : StandardFlags.ALL) {
            text.append(entry(flag, note(standard.getOrDefault(flag, ""))));
        }
        return text.toString();
    }

    private static String entry(Flag<?> flag, String note) {
        return ("  " + flag + " " + flag.valueName()).stripTrailing() + "\n"
                + (flag.description().strip() + note).indent(6);
    }

    private static String note(Object defaultValue) {
        String text = asTyped(defaultValue);
        return text.isEmpty() || defaultValue.equals(false) ? "" : " Default: " + text + ".";
    }

    private static String asTyped(Object value) {
        if (value instanceof Duration time) {
            return LeaderElectionOptions.seconds(time);
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(ProgramFlags::asTyped).collect(Collectors.joining(","));
        }
        if (value instanceof Optional<?> maybe) {
            return maybe.map(ProgramFlags::asTyped).orElse("");
        }
        return value.toString();
    }
}
