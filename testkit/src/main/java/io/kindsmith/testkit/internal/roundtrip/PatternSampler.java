package io.kindsmith.testkit.internal.roundtrip;

import com.google.re2j.PatternSyntaxException;
import io.kindsmith.validation.internal.text.Regexes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Makes strings that a regular expression in Go's syntax is likely to match. It ignores anchors and flags. */
final class PatternSampler {
    /** Quoted text, the start of a group, flags, a class, an escape, a repeat, or one character. */
    private static final Pattern TOKEN = Pattern.compile("(?s)\\\\Q.*?(?:\\\\E|$)|\\(\\?(?:P?<\\w+>|[a-zA-Z-]*[:)])"
            + "|\\[\\^?]?(?:\\[:\\^?\\w+:]|\\\\.|[^]])*+]|\\\\[xpP]\\{\\^?\\w*}|\\\\x..|\\\\[pP].|\\\\."
            + "|(?:[*+?]|\\{\\d{1,4}(?:,\\d{0,4})?})\\??|.");

    private static final Pattern REPEAT = Pattern.compile("(?:([*+?])|\\{(\\d+)(,(\\d+)?)?})\\??");
    private static final List<String> ALPHABET = IntStream.concat(IntStream.range(' ', 0x7f), "éßЖλ名\t\n".chars())
            .mapToObj(Character::toString)
            .toList();

    private interface Part {
        void append(StringBuilder text, Random random, int spread);
    }

    private final List<String> tokens;
    private final Part whole;
    private int next;

    PatternSampler(String regex) {
        tokens = TOKEN.matcher(regex).results().map(MatchResult::group).toList();
        whole = alternatives();
    }

    /** Each repeat goes up to {@code spread} times beyond its minimum. */
    String sample(Random random, int spread) {
        StringBuilder text = new StringBuilder();
        whole.append(text, random, spread);
        return text.toString();
    }

    /** Reads up to and including the end of the current group. */
    private Part alternatives() {
        List<List<Part>> choices = new ArrayList<>(List.of(new ArrayList<>()));
        while (next < tokens.size()) {
            String token = tokens.get(next++);
            if (token.equals(")")) {
                break;
            } else if (token.equals("|")) {
                choices.add(new ArrayList<>());
            } else {
                choices.get(choices.size() - 1).add(repeated(atom(token)));
            }
        }
        return (text, random, spread) ->
                choices.get(random.nextInt(choices.size())).forEach(part -> part.append(text, random, spread));
    }

    private Part atom(String token) {
        if (token.matches("[$^]|\\\\[AzbB]|\\(\\?.*\\)")) {
            return (text, random, spread) -> {};
        } else if (token.startsWith("(")) {
            return alternatives();
        } else if (token.startsWith("\\Q")) {
            return (text, random, spread) -> text.append(token.replaceAll("^\\\\Q|\\\\E$", ""));
        }
        List<String> characters = characters(token);
        return (text, random, spread) -> text.append(characters.get(random.nextInt(characters.size())));
    }

    private static List<String> characters(String token) {
        try {
            var pattern = Regexes.compile(token);
            List<String> matching = ALPHABET.stream().filter(pattern::matches).toList();
            return matching.isEmpty() ? List.of(token) : matching;
        } catch (PatternSyntaxException notAPattern) {
            return List.of(token);
        }
    }

    private Part repeated(Part part) {
        Matcher repeat = REPEAT.matcher(next < tokens.size() ? tokens.get(next) : "");
        if (!repeat.matches()) {
            return part;
        }
        next++;
        String sign = repeat.group(1);
        int min = sign == null ? Integer.parseInt(repeat.group(2)) : sign.equals("+") ? 1 : 0;
        int max;
        if (sign != null) {
            max = sign.equals("?") ? 1 : Integer.MAX_VALUE;
        } else if (repeat.group(3) == null) {
            max = min;
        } else {
            max = repeat.group(4) == null ? Integer.MAX_VALUE : Integer.parseInt(repeat.group(4));
        }
        return (text, random, spread) -> {
            int times = min + random.nextInt(Math.max(0, Math.min(max - min, spread)) + 1);
            for (int i = 0; i < times; i++) {
                // Nested repeats multiply, so the inner ones stay short.
                part.append(text, random, Math.min(spread, 3));
            }
        };
    }
}
