package io.kindsmith.validation.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Pattern;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes values as Go does, since the server's messages quote them. */
public final class GoText {
    private static final Pattern PRINTABLE = Pattern.compile("[\\pL\\pM\\pN\\pP\\pS ]");
    private static final String CONTROLS = "\007\b\f\n\r\t\013\"\\";
    private static final String CONTROL_LETTERS = "abfnrtv\"\\";

    private GoText() {}

    /** Returns the length that Go gives a string: its bytes in UTF-8. */
    public static int length(String text) {
        return text.getBytes(UTF_8).length;
    }

    /** Returns a value as it follows "Invalid value:". */
    public static String value(@Nullable Object value) {
        if (value instanceof Double number) {
            return shortest(number);
        }
        return value instanceof String text ? quote(text) : json(value);
    }

    /** As {@code %q}. */
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(c -> {
            if (CONTROLS.indexOf(c) >= 0) {
                quoted.append('\\').append(CONTROL_LETTERS.charAt(CONTROLS.indexOf(c)));
            } else if ((c >= ' ' && c <= '~') || PRINTABLE.matches(Character.toString(c))) {
                quoted.appendCodePoint(c);
            } else {
                quoted.append(
                        c < 0x80
                                ? "\\x%02x".formatted(c)
                                : c <= 0xffff ? "\\u%04x".formatted(c) : "\\U%08x".formatted(c));
            }
        });
        return quoted.append('"').toString();
    }

    /** As {@code %v}: the fewest digits, with an exponent below 0.0001 and from a million up. */
    public static String shortest(double number) {
        if (!Double.isFinite(number)) {
            return Double.isNaN(number) ? "NaN" : number > 0 ? "+Inf" : "-Inf";
        }
        BigDecimal decimal = BigDecimal.valueOf(number).stripTrailingZeros();
        int exponent = decimal.precision() - decimal.scale() - 1;
        return exponent >= -4 && exponent < 6
                ? decimal.toPlainString()
                : decimal.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                        + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    /** As {@code json.Marshal}, which also escapes what is special in HTML. Keys keep their order. */
    public static String json(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> json(entry.getKey()) + ":" + json(entry.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        } else if (value instanceof List<?> list) {
            return list.stream().map(GoText::json).collect(Collectors.joining(",", "[", "]"));
        } else if (value instanceof String text) {
            StringBuilder quoted = new StringBuilder("\"");
            text.chars().forEach(c -> {
                if ("\b\f\n\r\t\"\\".indexOf(c) >= 0) {
                    quoted.append('\\').append(CONTROL_LETTERS.charAt(CONTROLS.indexOf(c)));
                } else if (c < ' ' || "<>&".indexOf(c) >= 0) {
                    quoted.append("\\u%04x".formatted(c));
                } else {
                    quoted.append((char) c);
                }
            });
            return quoted.append('"').toString();
        }
        return String.valueOf(value);
    }
}
