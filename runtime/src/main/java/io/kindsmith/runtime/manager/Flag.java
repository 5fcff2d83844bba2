package io.kindsmith.runtime.manager;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A command-line flag. Keep it in a constant, declare it with {@link Launcher#flags}, and read it with
 * {@link Manager#flag}.
 *
 * <pre>{@code
 * static final Flag<Duration> POLL = Flag.duration("poll", "Pause between polls.").defaultValue(Duration.ofMinutes(1));
 * }</pre>
 *
 * <p>A name is written without its hyphens. A flag with no default is required. If it is given twice the last one
 * counts, and an empty value is as good as none, except for text. Immutable.
 *
 * @param <T> the type of its value
 */
public final class Flag<T> {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]*");
    private static final Pattern DURATION = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,6})?)(ms|s|m|h)");
    private static final Map<String, Integer> MILLIS = Map.of("ms", 1, "s", 1000, "m", 60_000, "h", 3_600_000);

    private final String name;
    private final String valueName;
    private final String description;
    private final Function<List<String>, Optional<T>> reader;
    private final @Nullable T defaultValue;

    /** Shared with the copies that {@link #defaultValue(Object)} makes. */
    private final Object identity;

    private Flag(Flag<T> original, String valueName, @Nullable T defaultValue) {
        this.name = original.name;
        this.valueName = valueName;
        this.description = original.description;
        this.reader = original.reader;
        this.defaultValue = defaultValue;
        this.identity = original.identity;
    }

    private Flag(
            String name,
            String valueName,
            String description,
            Function<List<String>, Optional<T>> reader,
            @Nullable T defaultValue) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "\"" + name + "\" cannot name a flag: write it like poll-period, with no hyphens in front");
        }
        this.name = name;
        this.valueName = valueName;
        this.description = requireNonNull(description, "description");
        this.reader = reader;
        this.defaultValue = defaultValue;
        this.identity = new Object();
    }

    /** Returns a flag whose value is the text as it was given. */
    public static Flag<String> text(String name, String description) {
        return new Flag<>(name, "TEXT", description, given -> Optional.of(last(given)), null);
    }

    /** Returns a flag that is false by default, and is written {@code --name} or {@code --name=false}. */
    public static Flag<Boolean> bool(String name, String description) {
        return single(name, "", description, text -> switch (text) {
                    case "true" -> true;
                    case "false" -> false;
                    default -> throw invalid(name, "true or false", text);
                })
                .defaultValue(false);
    }

    /** Returns a flag for a whole number from {@code min} to {@code max}. */
    public static Flag<Integer> integer(String name, int min, int max, String description) {
        if (min > max) {
            throw new IllegalArgumentException("--" + name + " has no number from " + min + " to " + max);
        }
        return single(name, "N", description, text -> {
            long number = text.matches("-?\\d{1,10}") ? Long.parseLong(text) : Long.MIN_VALUE;
            if (number < min || number > max) {
                throw invalid(name, "a number from " + min + " to " + max, text);
            }
            return (int) number;
        });
    }

    /** Returns a flag for a time that is written as in Go, such as {@code 500ms} or {@code 1m30s}. */
    public static Flag<Duration> duration(String name, String description) {
        return single(name, "TIME", description, text -> {
            if (!text.matches("0|(" + DURATION + "){1,4}")) {
                throw invalid(name, "a time such as 15s, 500ms or 1m30s", text);
            }
            long millis = 0;
            for (Matcher part = DURATION.matcher(text); part.find(); ) {
                BigDecimal unit = BigDecimal.valueOf(MILLIS.getOrDefault(part.group(2), 0));
                millis += new BigDecimal(part.group(1)).multiply(unit).longValue();
            }
            return Duration.ofMillis(millis);
        });
    }

    /** Returns a flag that may be repeated, or hold several values with commas between them. It is empty by default. */
    public static Flag<List<String>> list(String name, String description) {
        Function<List<String>, Optional<List<String>>> reader = given -> Optional.of(given.stream()
                        .flatMap(text -> Arrays.stream(text.split(",", -1)))
                        .map(String::strip)
                        .filter(item -> !item.isEmpty())
                        .toList())
                .filter(items -> !items.isEmpty());
        return new Flag<>(name, "LIST", description, reader, List.of());
    }

    /**
     * Returns a flag of any other type, such as {@code Flag.of("cert-dir", "DIR", Path::of, "...")}.
     *
     * @param valueName what stands for the value in {@code --help}
     * @param parser refuses a value by throwing; its message is printed after the flag's name
     */
    public static <T> Flag<T> of(
            String name, String valueName, Function<String, ? extends T> parser, String description) {
        requireNonNull(parser, "parser");
        if (valueName.isBlank()) {
            throw new IllegalArgumentException("--" + name + " needs a name for its value, such as FILE");
        }
        return single(name, valueName, description, text -> {
            try {
                return requireNonNull(parser.apply(text), "not a valid " + valueName);
            } catch (RuntimeException e) {
                String why = Objects.requireNonNullElse(e.getMessage(), "not a valid " + valueName);
                throw new IllegalArgumentException("--" + name + ": " + why, e);
            }
        });
    }

    private static <T> Flag<T> single(String name, String valueName, String description, Function<String, T> parser) {
        Function<List<String>, Optional<T>> reader = given ->
                Optional.of(last(given)).filter(text -> !text.isEmpty()).map(parser);
        return new Flag<>(name, valueName, description, reader, null);
    }

    /**
     * Returns this flag with {@code value} for when it is not given, which {@code --help} shows. The two are equal, so
     * declaring the result changes the default for a library that reads the original.
     */
    public Flag<T> defaultValue(T value) {
        return new Flag<>(this, valueName, requireNonNull(value, "value"));
    }

    Optional<T> defaultValue() {
        return Optional.ofNullable(defaultValue);
    }

    Flag<T> valueName(String valueName) {
        return new Flag<>(this, valueName, defaultValue);
    }

    /** Empty for a flag that takes no value. */
    String valueName() {
        return valueName;
    }

    String description() {
        return description;
    }

    /** Returns the value of a flag that was given once or more, or nothing if that counts as not given. */
    Optional<T> read(List<String> given) {
        return reader.apply(given);
    }

    private static String last(List<String> given) {
        return given.get(given.size() - 1);
    }

    private static IllegalArgumentException invalid(String name, String wanted, String text) {
        return new IllegalArgumentException("--" + name + " must be " + wanted + ", not \"" + text + "\"");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Flag<?> that && identity.equals(that.identity);
    }

    @Override
    public int hashCode() {
        return identity.hashCode();
    }

    /** Returns the flag as it is typed, such as {@code --poll}. */
    @Override
    public String toString() {
        return "--" + name;
    }
}
