package io.kindsmith.yaml.internal;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an unquoted scalar means to kubectl: YAML 1.1, but with no timestamps, base 60 or {@code =}. */
final class Scalars {
    private static final Pattern PREFIXED =
            Pattern.compile("([-+]?)0(?:[xX]([0-9a-fA-F]{1,64})|[oO]?([0-7]{1,64})|[bB]([01]{1,64}))");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(?:\\.\\d++|\\d++(?:\\.\\d*+)?)(?:[eE][-+]?\\d++)?");
    private static final Pattern STRAY_UNDERSCORE = Pattern.compile("(?<!\\d)_|_(?!\\d)");
    private static final Pattern NOT_FINITE = Pattern.compile("[-+]?\\.(?:inf|Inf|INF)|\\.(?:nan|NaN|NAN)");

    /** More digits than the largest double has; parsing them exactly would take quadratic time. */
    private static final int EXACT_DIGITS = 400;

    /** Up to here a double holds every whole number. */
    private static final double EXACT_WHOLE = 0x1p53;

    private Scalars() {}

    /** Returns a string, a boolean, a number or null. */
    static @Nullable Object resolve(String plain) {
        return switch (plain.length() > 5 ? "long" : plain) {
            case "", "~", "null", "Null", "NULL" -> null;
            case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE" -> true;
            case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE" -> false;
            default -> startsLikeNumber(plain) ? numberOrText(plain) : plain;
        };
    }

    /** Whether this is an infinity or not-a-number, which JSON cannot hold. */
    static boolean isNotFinite(String plain) {
        return (plain.length() == 4 || plain.length() == 5)
                && startsLikeNumber(plain)
                && NOT_FINITE.matcher(plain).matches();
    }

    /**
     * Returns a decimal number in its one form, so that {@code 1.0} is the integer 1 as it is to Kubernetes, or null if
     * it is too large for a double.
     */
    static @Nullable Number decimal(String text) {
        double rounded = Double.parseDouble(text);
        if (Double.isInfinite(rounded)) {
            return null;
        }
        if (rounded == 0) {
            return BigInteger.ZERO;
        }
        boolean exact = text.length() <= EXACT_DIGITS;
        if (exact && text.indexOf('.') < 0 && text.indexOf('e') < 0 && text.indexOf('E') < 0) {
            return new BigInteger(text);
        }
        BigDecimal value =
                (exact ? new BigDecimal(text) : new BigDecimal(rounded, new MathContext(17))).stripTrailingZeros();
        return value.scale() <= 0 && Math.abs(rounded) < EXACT_WHOLE ? value.toBigInteger() : value;
    }

    /** Returns the JSON key for a number that was written as {@code plain}. kubectl prints a fraction as a Go float32. */
    static String key(Number number, String plain) {
        boolean fraction =
                plain.indexOf('.') >= 0 || (!plain.contains("x") && !plain.contains("X") && plain.matches(".*[eE].*"));
        float single = number.floatValue();
        if (!fraction || Float.isInfinite(single)) {
            return number.toString();
        }
        BigDecimal shortest = BigDecimal.ZERO;
        for (int digits = 1; shortest.floatValue() != single; digits++) {
            shortest = new BigDecimal(single, new MathContext(digits)).stripTrailingZeros();
        }
        int exponent = shortest.precision() - shortest.scale() - 1;
        return exponent >= -4 && exponent < 6
                ? shortest.toPlainString()
                : String.format(
                        Locale.ROOT,
                        "%se%+03d",
                        shortest.scaleByPowerOfTen(-exponent).toPlainString(),
                        exponent);
    }

    private static boolean startsLikeNumber(String plain) {
        char first = plain.charAt(0);
        return (first >= '0' && first <= '9') || first == '-' || first == '+' || first == '.';
    }

    private static Object numberOrText(String plain) {
        String digits = plain.replace("_", "");
        Matcher prefixed = PREFIXED.matcher(digits);
        if (prefixed.matches()) {
            int group = prefixed.group(2) != null ? 2 : prefixed.group(3) != null ? 3 : 4;
            int radix = group == 2 ? 16 : group == 3 ? 8 : 2;
            BigInteger value = new BigInteger(prefixed.group(1) + prefixed.group(group), radix);
            if (value.bitLength() <= (prefixed.group(1).isEmpty() ? 64 : 63)) {
                return value;
            }
        }
        boolean stray = plain.startsWith(".") && STRAY_UNDERSCORE.matcher(plain).find();
        Number number = !stray && DECIMAL.matcher(digits).matches() ? decimal(digits) : null;
        return number == null ? plain : number;
    }
}
