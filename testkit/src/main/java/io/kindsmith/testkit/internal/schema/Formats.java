package io.kindsmith.testkit.internal.schema;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;

/** The string formats of a CRD that are checked. Any other format accepts every string. */
final class Formats {
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|[01]?\\d?\\d)";

    private Formats() {}

    static boolean accepts(String format, String text) {
        return switch (format) {
            case "date" -> isDate(text);
            case "date-time", "datetime" ->
                text.matches("(?i).{10}t([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(.\\d+)?(z|[+-]\\d\\d:\\d\\d)")
                        && isDate(text.substring(0, 10));
            case "byte" -> text.length() % 4 == 0 && text.matches("[A-Za-z0-9+/]+={0,2}");
            case "uuid" -> text.matches("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");
            case "ipv4" -> text.matches(OCTET + "(\\." + OCTET + "){3}");
            default -> true;
        };
    }

    private static boolean isDate(String text) {
        try {
            return LocalDate.parse(text).getYear() >= 0;
        } catch (DateTimeParseException e) {
            return false;
        }
    }
}
