package io.kindsmith.validation.internal.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** Reads the format {@code duration}: Go's {@code 1h30m}, or else every count with a unit in it, as in {@code 3 days}. */
public final class Durations {
    private static final String GO_PART = "(\\d+\\.?\\d*|\\.\\d+)(ns|us|µs|μs|ms|s|m|h)";
    private static final Pattern GO_WHOLE = Pattern.compile("[+-]?(0|(" + GO_PART + ")+)");
    private static final Pattern GO_PARTS = Pattern.compile(GO_PART);
    private static final Pattern WORDS = Pattern.compile("(\\d+)\\s*([A-Za-zµ]+)");
    /** More would be slow to parse. */
    private static final int MAX_DIGITS = 100;

    private static final Map<Pattern, Duration> UNITS = Map.of(
            Pattern.compile("ns|nano.*"), Duration.ofNanos(1),
            Pattern.compile("us|µs|μs|micro.*"), Duration.ofNanos(1000),
            Pattern.compile("ms|milli.*"), Duration.ofMillis(1),
            Pattern.compile("s|sec.*"), Duration.ofSeconds(1),
            Pattern.compile("m|min.*"), Duration.ofMinutes(1),
            Pattern.compile("h|hr|hour.*"), Duration.ofHours(1),
            Pattern.compile("d|day.*"), Duration.ofDays(1),
            Pattern.compile("w|wk|week.*"), Duration.ofDays(7));

    private Durations() {}

    /** As {@link #parse}, for Go's syntax alone, and at most the 292 years that Go can hold. */
    public static Duration parseGo(String text) {
        if (!GO_WHOLE.matches(text)) {
            throw new IllegalArgumentException("invalid duration " + text);
        }
        BigInteger nanos = nanos(text, true);
        if (nanos.bitLength() >= Long.SIZE) {
            throw new IllegalArgumentException("value out of range");
        }
        return Duration.ofNanos(nanos.longValue());
    }

    /** Throws {@link IllegalArgumentException} if the text is no duration. */
    public static Duration parse(String text) {
        return Duration.ofNanos(nanos(text, GO_WHOLE.matches(text)).longValue());
    }

    private static BigInteger nanos(String text, boolean go) {
        boolean found = go;
        BigInteger nanos = BigInteger.ZERO;
        Matcher part = (go ? GO_PARTS : WORDS).matcher(text);
        while (part.find()) {
            if (part.group(1).length() > MAX_DIGITS
                    || new BigDecimal(part.group(1)).toBigInteger().bitLength() >= Long.SIZE) {
                throw new IllegalArgumentException("value out of range");
            }
            for (Map.Entry<Pattern, Duration> unit : UNITS.entrySet()) {
                if (unit.getKey().matches(part.group(2).toLowerCase(Locale.ROOT))) {
                    found = true;
                    nanos = nanos.add(new BigDecimal(part.group(1))
                            .multiply(BigDecimal.valueOf(unit.getValue().toNanos()))
                            .toBigInteger());
                }
            }
        }
        if (!found) {
            throw new IllegalArgumentException("unable to parse " + text + " as duration");
        }
        return go && text.startsWith("-") ? nanos.negate() : nanos;
    }
}
