package io.kindsmith.validation.internal.text;

import com.google.common.base.Splitter;
import com.google.re2j.Pattern;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The string formats that the server checks. Any other format accepts every string. */
public final class Formats {
    private static final String HEX = "[0-9a-fA-F]";
    private static final String BYTE = "\\s*(0|[1-9]\\d?|1\\d\\d|2[0-4]\\d|25[0-5])\\s*";

    private static final String HOST_CHARACTER = "[0-9\\pS\\pL]";
    private static final Predicate<String> ONE_LABEL = matching("X-?X*".replace("X", HOST_CHARACTER));
    private static final Predicate<String> DOTTED_NAME =
            matching("(X((X|-)*X)?\\.)+\\pL{2,}".replace("X", HOST_CHARACTER));

    private static final Predicate<String> TIME =
            matching("(?i)([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(.\\d+)?(z|[+-]\\d\\d:\\d\\d)");
    private static final Predicate<String> CARD_NUMBER =
            matching("4\\d{12}(\\d{3})?|5[1-5]\\d{14}|6(011|5\\d\\d)\\d{12}"
                    + "|3[47]\\d{13}|3(0[0-5]|[68]\\d)\\d{11}|(2131|1800|35\\d{3})\\d{11}");

    /** By name without dashes, which the server ignores. */
    private static final Map<String, Predicate<String>> CHECKS = Map.ofEntries(
            Map.entry("bsonobjectid", matching(HEX + "{24}")),
            Map.entry("uri", text -> parses(GoUrl::parseRequestUri, text)),
            Map.entry("email", matching(emailAddress())),
            Map.entry("hostname", Formats::isHostname),
            Map.entry("ipv4", text -> text.contains(".") && IpAddress.isValid(withoutLeadingZeros(text))),
            Map.entry("ipv6", text -> text.contains(":") && IpAddress.isValid(text)),
            Map.entry("cidr", Formats::isCidr),
            Map.entry("mac", matching(macAddress())),
            Map.entry("uuid", uuid("X", "X")),
            Map.entry("uuid3", uuid("3", "X")),
            Map.entry("uuid4", uuid("4", "[89abAB]")),
            Map.entry("uuid5", uuid("5", "[89abAB]")),
            Map.entry("isbn", text -> isIsbn10(text) || isIsbn13(text)),
            Map.entry("isbn10", Formats::isIsbn10),
            Map.entry("isbn13", Formats::isIsbn13),
            Map.entry("creditcard", Formats::isCreditCard),
            Map.entry("ssn", matching("\\d{3}[- ]\\d{2}[- ]\\d{4}")),
            Map.entry("hexcolor", matching("#?(" + HEX + "{3}){1,2}")),
            Map.entry("rgbcolor", matching("rgb\\(" + BYTE + "," + BYTE + "," + BYTE + "\\)")),
            Map.entry("byte", matching("[A-Za-z0-9+/]+={0,2}").and(text -> text.length() % 4 == 0)),
            Map.entry("password", text -> true),
            Map.entry("date", Formats::isDate),
            Map.entry("datetime", Formats::isDateTime),
            Map.entry("duration", text -> parses(Durations::parse, text)));

    private Formats() {}

    public static boolean isChecked(String format) {
        return CHECKS.containsKey(format.replace("-", ""));
    }

    public static boolean accepts(String format, String text) {
        Predicate<String> check = CHECKS.get(format.replace("-", ""));
        return check == null || check.test(text);
    }

    /** Whether a parser that refuses text with an {@link IllegalArgumentException} takes this text. */
    public static boolean parses(Consumer<String> parser, String text) {
        try {
            parser.accept(text);
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    /** Compiles on first use, since most CRDs use few formats. */
    private static Predicate<String> matching(String regex) {
        Supplier<Pattern> pattern = Lazy.of(() -> Pattern.compile(regex));
        return text -> pattern.get().matches(text);
    }

    private static Predicate<String> uuid(String version, String variant) {
        return matching(("X{8}-?X{4}-?" + version + "X{3}-?" + variant + "X{3}-?X{12}").replace("X", HEX));
    }

    /** 6, 8 or 20 bytes: in pairs of digits between colons or dashes, or in fours between dots. */
    private static String macAddress() {
        return Stream.of(6, 8, 20)
                .map(bytes -> "XX(:XX){" + (bytes - 1) + "}|XX(-XX){" + (bytes - 1) + "}|X{4}(\\.X{4}){"
                        + (bytes / 2 - 1) + "}")
                .collect(Collectors.joining("|"))
                .replace("X", HEX);
    }

    /** RFC 5322's mailbox, alone or as a group of one. */
    private static String emailAddress() {
        String atom = "[^\\x00-\\x20\\x7f()<>\\[\\]:;@\\\\,\".]+";
        String dotted = atom + "(\\." + atom + ")*";
        String quoted = "\"([^\\x00-\\x08\\x0a-\\x1f\"\\\\]|\\\\.)+\"";
        String address = "(" + dotted + "|" + quoted + ")@[ \\t]*(" + dotted + "|\\[[0-9a-fA-F:.]+\\])";
        String name = "(" + atom + "|" + quoted + "|\"\"|[. \\t])*";
        String comments = "([ \\t]|\\([^()]*\\))*";
        String mailbox = "[ \\t]*(" + address + "|" + name + comments + "<[ \\t]*" + address + ">)" + comments;
        return mailbox + "|" + name + ":" + mailbox + ";" + comments;
    }

    private static boolean isHostname(String text) {
        return GoText.length(text) <= 255
                && Splitter.on('.').splitToList(text).stream().allMatch(label -> GoText.length(label) <= 63)
                && (ONE_LABEL.test(text) || DOTTED_NAME.test(text));
    }

    private static boolean isCidr(String text) {
        List<String> parts = Splitter.on('/').splitToList(withoutLeadingZeros(text));
        return parts.size() == 2
                && IpAddress.isValid(parts.get(0))
                && parts.get(1).matches("\\d{1,3}")
                && Integer.parseInt(parts.get(1)) <= (text.contains(":") ? 128 : 32);
    }

    /** These formats are older than Go's refusal of leading zeros, and still take them. */
    private static String withoutLeadingZeros(String text) {
        return text.replaceAll("(?<!\\p{XDigit})0+(?=\\p{XDigit})", "");
    }

    private static boolean isIsbn10(String text) {
        String digits = text.replaceAll("[\\s-]", "");
        return digits.matches("\\d{9}[\\dX]")
                && IntStream.range(0, 10)
                                        .map(i -> (i + 1) * (digits.charAt(i) == 'X' ? 10 : digits.charAt(i) - '0'))
                                        .sum()
                                % 11
                        == 0;
    }

    private static boolean isIsbn13(String text) {
        String digits = text.replaceAll("[\\s-]", "");
        return digits.matches("\\d{13}")
                && IntStream.range(0, 13)
                                        .map(i -> (i % 2 == 0 ? 1 : 3) * (digits.charAt(i) - '0'))
                                        .sum()
                                % 10
                        == 0;
    }

    /** A known issuer's number with a correct Luhn digit. Anything between the digits is ignored. */
    private static boolean isCreditCard(String text) {
        String digits = text.replaceAll("\\D", "");
        int sum = 0;
        for (int i = 0; i < digits.length(); i++) {
            int weighted = (digits.charAt(digits.length() - 1 - i) - '0') * (1 + i % 2);
            sum += weighted / 10 + weighted % 10;
        }
        return sum % 10 == 0 && CARD_NUMBER.test(digits);
    }

    private static boolean isDate(String text) {
        try {
            return LocalDate.parse(text).getYear() >= 0 && text.length() == 10;
        } catch (DateTimeException e) {
            return false;
        }
    }

    private static boolean isDateTime(String text) {
        List<String> parts = Splitter.on('t').splitToList(text.toLowerCase(Locale.ROOT));
        return parts.size() >= 2 && isDate(parts.get(0)) && TIME.test(parts.get(1));
    }
}
