package io.kindsmith.testkit.internal.schema;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spelling that the server gives a quantity: {@code 0.5} comes back as {@code 500m}, {@code 1024Mi} as {@code 1Gi}. */
final class Quantities {
    private static final Pattern QUANTITY =
            Pattern.compile("([+-]?(?:\\d+\\.?\\d*|\\.\\d+))([KMGTPE]i|[numkMGTPE]?|[eE][+-]?\\d{1,3})");
    private static final List<String> DECIMAL = List.of("n", "u", "m", "", "k", "M", "G", "T", "P", "E");
    private static final List<String> BINARY = List.of("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei");
    private static final BigDecimal KIBI = BigDecimal.valueOf(1024);

    private Quantities() {}

    static String canonical(String text) {
        Matcher parts = QUANTITY.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'");
        }
        String suffix = parts.group(2);
        boolean binary = suffix.endsWith("i");
        boolean scientific = !binary && !DECIMAL.contains(suffix);
        BigDecimal value = new BigDecimal(parts.group(1));
        value = binary
                ? value.multiply(KIBI.pow(BINARY.indexOf(suffix)))
                : value.scaleByPowerOfTen(
                        scientific ? Integer.parseInt(suffix.substring(1)) : 3 * DECIMAL.indexOf(suffix) - 9);
        value = value.setScale(9, RoundingMode.UP).stripTrailingZeros();
        if (value.signum() == 0) {
            return "0";
        }
        if (binary && value.scale() <= 0 && value.abs().compareTo(KIBI) >= 0) {
            int power = 0;
            for (; power < BINARY.size() - 1 && value.remainder(KIBI).signum() == 0; power++) {
                value = value.divideToIntegralValue(KIBI);
            }
            return value.toBigInteger() + BINARY.get(power);
        }
        int exponent = Math.min(18, Math.floorDiv(-value.scale(), 3) * 3);
        return value.scaleByPowerOfTen(-exponent).toBigInteger()
                + (scientific && exponent != 0 ? "e" + exponent : DECIMAL.get(exponent / 3 + 3));
    }
}
