package io.kindsmith.testkit.internal.roundtrip;

import io.kindsmith.validation.internal.schema.Trees;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Proposes strings and numbers for a field. The caller checks them, and asks again. */
final class Scalars {
    private static final String DAY = "20[0-3]\\d-(0[1-9]|1[0-2])-(0[1-9]|1\\d|2[0-8])";
    private static final String IPV4 = "192\\.0\\.2\\.[1-9]\\d?";

    /** A pattern for some values of each format, by its name without dashes. */
    private static final Map<String, String> FORMATS = Map.ofEntries(
            Map.entry("bsonobjectid", "[0-9a-f]{24}"),
            Map.entry("uri", "https://example\\.com/[a-z]+"),
            Map.entry("email", "[a-z]+@example\\.com"),
            Map.entry("hostname", "[a-z]+\\.example\\.com"),
            Map.entry("ipv4", IPV4),
            Map.entry("ipv6", "2001:db8::[1-9a-f][0-9a-f]{0,3}"),
            Map.entry("cidr", "192\\.0\\.2\\.0/(2[4-9]|3[0-2])"),
            Map.entry("mac", "02(:[0-9a-f]{2}){5}"),
            Map.entry("uuid", uuid(4)),
            Map.entry("uuid3", uuid(3)),
            Map.entry("uuid4", uuid(4)),
            Map.entry("uuid5", uuid(5)),
            Map.entry("isbn", "0000000019|9780000000002"),
            Map.entry("isbn10", "0000000019|0000000027"),
            Map.entry("isbn13", "9780000000002|9780000000019"),
            Map.entry("creditcard", "4111111111111111|5555555555554444"),
            Map.entry("ssn", "000-\\d{2}-\\d{4}"),
            Map.entry("hexcolor", "#[0-9a-f]{6}"),
            Map.entry("rgbcolor", "rgb\\(\\d,1\\d\\d,[1-9]\\d\\)"),
            Map.entry("date", DAY),
            Map.entry("datetime", DAY + "T(0\\d|1\\d):[0-5]\\d:[0-5]\\dZ"),
            Map.entry("duration", "[1-9]\\d?[smh]"));

    /** What a CEL rule often wants of a string that has no format. */
    private static final List<String> RULE_FORMATS = List.of("uri", "hostname", "ipv4", "ipv6", "cidr", "duration");

    private static final List<String> AWKWARD = List.of("", "two words", "é名😀", "a\"b\\c\nd", "0", "true", "null");

    private final Random random;
    private final Map<String, PatternSampler> samplers = new HashMap<>();

    Scalars(Random random) {
        this.random = random;
    }

    private static String uuid(int version) {
        return ("X{8}-X{4}-" + version + "X{3}-[89ab]X{3}-X{12}").replace("X", "[0-9a-f]");
    }

    /** With {@code forRule}, it often tries what a CEL rule may be asking for. */
    String string(Field field, boolean forRule) {
        String pattern = Trees.text(field.keywords(), "pattern");
        String format = Trees.text(field.keywords(), "format").replace("-", "");
        int min = (int) field.limit("minLength", 0);
        int spread = random.nextBoolean() ? 3 : Math.max(6, 2 * min);
        if (forRule && random.nextBoolean()) {
            return field.literals().isEmpty() || random.nextInt(3) == 0
                    ? sample(FORMATS.getOrDefault(pick(RULE_FORMATS), ""), 3)
                    : sample(pick(field.literals()), spread);
        } else if (format.equals("byte")) {
            byte[] bytes = new byte[1 + min + random.nextInt(6)];
            random.nextBytes(bytes);
            return Base64.getEncoder().encodeToString(bytes);
        } else if (FORMATS.containsKey(format) && (pattern.isEmpty() || random.nextBoolean())) {
            return sample(FORMATS.get(format), 3);
        } else if (!pattern.isEmpty()) {
            return sample(pattern, spread);
        } else if (field.schema().intOrString) {
            return sample("[1-9]\\d?(%|Mi|m)", 3);
        } else if (random.nextInt(5) == 0) {
            return pick(AWKWARD);
        }
        long length = Math.max(min, Math.min(3 + random.nextInt(4), field.limit("maxLength", Long.MAX_VALUE)));
        return random.ints(length, 'a', 'z' + 1)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    String sample(String pattern, int spread) {
        return samplers.computeIfAbsent(pattern, PatternSampler::new).sample(random, spread);
    }

    /**
     * A small number, or one at a bound. A bound that the schema does not give is that of 32 bits, unless the format is
     * int64, since a CRD made from a Java class says no more than "integer" of an {@code Integer}.
     */
    Number number(Field field, boolean whole) {
        String format = Trees.text(field.keywords(), "format");
        BigDecimal widest =
                BigDecimal.valueOf(!whole ? 1_000_000 : format.equals("int64") ? Long.MAX_VALUE : Integer.MAX_VALUE);
        // Quarters are exact in a float too.
        BigDecimal step =
                keyword(field, "multipleOf", new BigDecimal(whole ? "1" : format.equals("double") ? "0.001" : "0.25"));
        BigDecimal low = keyword(field, "minimum", widest.negate());
        BigDecimal high = keyword(field, "maximum", widest.max(low));
        if (!whole
                && !field.keywords().containsKey("multipleOf")
                && high.subtract(low).compareTo(BigDecimal.ONE) < 0) {
            return (low.doubleValue() + (high.doubleValue() - low.doubleValue()) * random.nextInt(5) / 4);
        }
        BigDecimal first = low.divide(step, 0, RoundingMode.CEILING);
        BigDecimal last = high.divide(step, 0, RoundingMode.FLOOR);
        BigDecimal nearZero = BigDecimal.ZERO.max(first).min(last);
        BigDecimal steps = switch (random.nextInt(10)) {
            case 0 -> first;
            case 1 -> last;
            case 2 -> nearZero;
            case 3 -> nearZero.subtract(BigDecimal.valueOf(1 + random.nextInt(9)));
            case 4, 5 -> nearZero.add(BigDecimal.valueOf(1 + random.nextInt(3)));
            default -> nearZero.add(BigDecimal.valueOf(1 + random.nextInt(100)));
        };
        BigDecimal value = steps.multiply(step);
        return whole || value.remainder(BigDecimal.ONE).signum() == 0
                ? (Number) value.longValue()
                : (Number) value.doubleValue();
    }

    private static BigDecimal keyword(Field field, String name, BigDecimal absent) {
        return Stream.ofNullable(field.keywords().get(name))
                .map(value -> new BigDecimal(value.toString()))
                .findFirst()
                .orElse(absent);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
