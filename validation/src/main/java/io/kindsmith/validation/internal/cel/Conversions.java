package io.kindsmith.validation.internal.cel;

import com.google.common.primitives.UnsignedLong;
import com.google.re2j.Pattern;
import io.kindsmith.validation.internal.text.Durations;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.function.Supplier;

/** CEL's conversions from a string. Rules use them to check syntax, so they are as strict as on the server. */
final class Conversions {
    private static final Pattern INT = Pattern.compile("[+-]?\\d+");
    private static final Pattern UINT = Pattern.compile("\\d+");
    private static final Pattern DOUBLE =
            Pattern.compile("[+-]?(D(\\.(D)?)?|\\.D)([eE][+-]?D)?".replace("D", "\\d+(_\\d+)*"));
    private static final Pattern INFINITY = Pattern.compile("(?i)[+-]?inf(inity)?");
    private static final Pattern RFC_3339 =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d([.,]\\d+)?(Z|[+-]\\d\\d:\\d\\d)");

    private Conversions() {}

    static Long toInt(String text) {
        return convert("int", () -> Long.parseLong(matching(INT, text)));
    }

    static UnsignedLong toUint(String text) {
        return convert("uint", () -> UnsignedLong.valueOf(matching(UINT, text)));
    }

    static Double toDouble(String text) {
        if (INFINITY.matches(text)) {
            return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        } else if (text.equalsIgnoreCase("nan")) {
            return Double.NaN;
        }
        return convert("double", () -> {
            double value = Double.parseDouble(matching(DOUBLE, text).replace("_", ""));
            if (Double.isInfinite(value)) {
                throw new IllegalArgumentException("value out of range");
            }
            return value;
        });
    }

    static Duration toDuration(String text) {
        return convert("google.protobuf.Duration", () -> Durations.parseGo(text));
    }

    static Instant toTimestamp(String text) {
        return convert("google.protobuf.Timestamp", () -> parseRfc3339(text));
    }

    /** Digits past the nanoseconds are dropped. */
    static Instant parseRfc3339(String text) {
        return OffsetDateTime.parse(matching(RFC_3339, text).replaceFirst("[.,](\\d{1,9})\\d*", ".$1"))
                .toInstant();
    }

    private static String matching(Pattern syntax, String text) {
        if (!syntax.matches(text)) {
            throw new IllegalArgumentException("invalid syntax");
        }
        return text;
    }

    private static <T> T convert(String type, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new IllegalArgumentException("type conversion error from 'string' to '" + type + "'", e);
        }
    }
}
