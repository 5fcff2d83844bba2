package io.kindsmith.codegen.internal.scaffold;

import io.kindsmith.codegen.internal.model.Schema;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Finds a string that has a schema's format, length and pattern. */
final class Strings {

    private static final int MAX_LENGTH = 256;
    private static final String ALPHABET =
            "abcdefghijklmnopqrstuvwxyz1023456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-._/:@*+=,;%#$&!?~^|<>()[]{}'\"\\ ";
    private static final List<String> FAMILIAR =
            List.of("example.com", "https://example.com", "Example", "1m", "1Gi", "1.0.0", "v1", "/example");

    private Strings() {}

    /** Different indexes give different strings, as far as the schema leaves room. */
    static Optional<String> sample(Schema schema, int index) {
        int min = length(schema, "minLength", 0);
        int max = length(schema, "maxLength", MAX_LENGTH);
        String format = Objects.requireNonNullElse(schema.format(), "");
        String suffix = index == 0 ? "" : String.valueOf(index + 1);
        Pattern pattern;
        try {
            // Go's syntax for a named group is the one common difference from Java's.
            pattern = Pattern.compile(String.valueOf(schema.keywords().getOrDefault("pattern", ".*"))
                    .replaceAll("\\(\\?P<\\w+>", "("));
        } catch (PatternSyntaxException e) {
            return Optional.empty();
        }
        return Stream.concat(
                        Stream.of(ofFormat(format.replace("-", ""), index).orElse("example" + suffix)),
                        FAMILIAR.stream().skip(index))
                .filter(text -> text.length() >= min
                        && text.length() <= max
                        && pattern.matcher(text).find())
                .findFirst()
                .or(() -> search(pattern, Math.max(min, 1) + index, max));
    }

    private static Optional<String> ofFormat(String format, int index) {
        int n = index % 9 + 1;
        return Optional.ofNullable(
                switch (format) {
                    case "date" -> "2030-01-0" + n;
                    case "datetime" -> "2030-01-0" + n + "T00:00:00Z";
                    case "duration" -> n + "m";
                    case "byte" -> "ZXhhbXBsZSA" + n;
                    case "uri" -> "https://example.com/" + n;
                    case "email" -> "user" + n + "@example.com";
                    case "hostname" -> "host" + n + ".example.com";
                    case "ipv4" -> "192.0.2." + n;
                    case "ipv6" -> "2001:db8::" + n;
                    case "cidr" -> "10." + n + ".0.0/16";
                    case "mac" -> "00:00:5e:00:53:0" + n;
                    case "uuid", "uuid4" -> "00000000-0000-4000-8000-00000000000" + n;
                    case "uuid3" -> "00000000-0000-3000-8000-00000000000" + n;
                    case "uuid5" -> "00000000-0000-5000-8000-00000000000" + n;
                    case "hexcolor" -> "#00000" + n;
                    default -> null;
                });
    }

    /**
     * Grows prefixes a character at a time, keeping those that could still match. Prefixes that the same characters may
     * follow are taken to be alike, and only one is kept, so that the search stays narrow.
     */
    private static Optional<String> search(Pattern pattern, int min, int max) {
        Collection<String> prefixes = List.of("");
        for (int length = 1; length <= max; length++) {
            Map<String, List<String>> byFollowers = new LinkedHashMap<>();
            for (String prefix : prefixes) {
                StringBuilder followers = new StringBuilder();
                for (int i = 0; i < ALPHABET.length(); i++) {
                    Matcher matcher = pattern.matcher(prefix + ALPHABET.charAt(i));
                    boolean matches = matcher.matches();
                    if (matches && length >= min) {
                        return Optional.of(matcher.group());
                    } else if (matches || matcher.hitEnd()) {
                        followers.append(ALPHABET.charAt(i));
                    }
                }
                byFollowers.putIfAbsent(
                        followers.toString(),
                        followers.chars().mapToObj(next -> prefix + (char) next).toList());
            }
            prefixes = byFollowers.values().stream().flatMap(List::stream).toList();
        }
        return Optional.empty();
    }

    private static int length(Schema schema, String keyword, int otherwise) {
        return schema.number(keyword)
                .map(limit -> limit.min(BigDecimal.valueOf(MAX_LENGTH + 1L)).intValue())
                .orElse(otherwise);
    }
}
