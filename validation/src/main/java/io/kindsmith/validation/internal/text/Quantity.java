package io.kindsmith.validation.internal.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An amount such as {@code 500m} or {@code 1Gi}. Two are equal if their values are. */
public final class Quantity implements Comparable<Quantity> {
    /** The limits on digits keep hostile input from making huge numbers. */
    private static final Pattern SYNTAX =
            Pattern.compile("([+-]?)0*(\\d{0,1000})(?:\\.(\\d{0,1000}))?([eEinumkKMGTP]*[-+]?\\d*)");

    private static final List<String> DECIMAL = List.of("n", "u", "m", "", "k", "M", "G", "T", "P", "E");
    private static final List<String> BINARY = List.of("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei");
    private static final BigDecimal KIBI = BigDecimal.valueOf(1024);
    private static final BigDecimal MAX_LONG = BigDecimal.valueOf(Long.MAX_VALUE);

    private final BigDecimal value;
    private final String suffix;
    /** Whether the server holds it as a long times a power of ten, and not as a fraction or a big number. */
    private final boolean whole;

    private Quantity(BigDecimal value, String suffix, boolean whole) {
        this.value = value.stripTrailingZeros();
        this.suffix = suffix;
        this.whole = whole;
    }

    public static Quantity of(long value) {
        return new Quantity(BigDecimal.valueOf(value), "", true);
    }

    /** Throws {@link IllegalArgumentException} if the text is no quantity. */
    public static Quantity parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (text.isEmpty() || !parts.matches()) {
            throw new IllegalArgumentException(
                    "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'");
        }
        String fraction = Objects.requireNonNullElse(parts.group(3), "");
        int digits = Math.max(1, parts.group(2).length()) + fraction.length();
        BigDecimal number = new BigDecimal(parts.group(1) + "0" + parts.group(2) + "." + fraction);
        String suffix = parts.group(4);
        int power = BINARY.indexOf(suffix);
        if (power > 0) {
            BigDecimal value = number.multiply(KIBI.pow(power)).min(MAX_LONG).max(MAX_LONG.negate());
            return new Quantity(toNanos(value), suffix, fraction.isEmpty() && digits + 3 * power < 15);
        }
        if (!DECIMAL.contains(suffix) && !suffix.matches("[eE][+-]?\\d{1,4}")) {
            throw new IllegalArgumentException("unable to parse quantity's suffix");
        }
        int exponent =
                DECIMAL.contains(suffix) ? 3 * DECIMAL.indexOf(suffix) - 9 : Integer.parseInt(suffix.substring(1));
        return new Quantity(
                toNanos(number.scaleByPowerOfTen(exponent)), suffix, digits <= 18 && exponent >= fraction.length());
    }

    private static BigDecimal toNanos(BigDecimal value) {
        return value.setScale(9, RoundingMode.UP);
    }

    public BigDecimal value() {
        return value;
    }

    /** As on the server, this depends on the spelling: {@code 1000m} and {@code 1.5Gi} are not integers. */
    public boolean isInteger() {
        return whole && value.abs().compareTo(MAX_LONG) <= 0;
    }

    public long asInteger() {
        if (!isInteger()) {
            throw new IllegalArgumentException("cannot convert value to integer");
        }
        return value.longValueExact();
    }

    public Quantity add(Quantity other) {
        return new Quantity(value.add(other.value), suffix, whole && other.whole);
    }

    public Quantity subtract(Quantity other) {
        return add(new Quantity(other.value.negate(), other.suffix, other.whole));
    }

    @Override
    public int compareTo(Quantity other) {
        return value.compareTo(other.value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Quantity quantity && compareTo(quantity) == 0;
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }

    /** Returns the server's spelling: {@code 500m} for {@code 0.5}, and {@code 1Gi} for {@code 1024Mi}. */
    @Override
    public String toString() {
        if (value.signum() == 0) {
            return "0";
        }
        boolean binary = suffix.endsWith("i");
        if (binary && value.scale() <= 0 && value.abs().compareTo(KIBI) >= 0) {
            BigDecimal rest = value;
            int power = 0;
            for (; power < BINARY.size() - 1 && rest.remainder(KIBI).signum() == 0; power++) {
                rest = rest.divideToIntegralValue(KIBI);
            }
            return rest.toBigInteger() + BINARY.get(power);
        }
        boolean scientific = !binary && !DECIMAL.contains(suffix);
        int exponent = Math.min(18, Math.floorDiv(-value.scale(), 3) * 3);
        return value.scaleByPowerOfTen(-exponent).toBigInteger()
                + (scientific && exponent != 0 ? "e" + exponent : DECIMAL.get(exponent / 3 + 3));
    }
}
