package io.kindsmith.codegen.internal.names;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Splits any text into words, and spells words as Java does. No result is empty. */
public final class Words {
    /** Far more than any real name has, and far less than a class file allows. */
    private static final int MAX_LENGTH = 200;

    private static final String LETTERS = "[\\p{L}\\p{Nd}\\p{Mn}\\p{Mc}]+";
    private static final Pattern PART = Pattern.compile(LETTERS);
    private static final Pattern PART_OR_SYMBOL = Pattern.compile(LETTERS + "|.", Pattern.DOTALL);

    /** Between {@code http} and {@code Route} or {@code HTTP} and {@code Route}, but not within IPv4 or CIDRs. */
    private static final Pattern HUMP = Pattern.compile(
            "(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu}\\p{Lu})(?=\\p{Lu}\\p{Ll})(?!\\p{Lu}(?:v\\d|s(?!\\p{Ll})))");

    private static final Map<String, String> SYMBOLS = Map.ofEntries(
            entry(" ", "space"),
            entry("!", "not"),
            entry("#", "hash"),
            entry("$", "dollar"),
            entry("%", "percent"),
            entry("&", "and"),
            entry("*", "star"),
            entry("+", "plus"),
            entry(",", "comma"),
            entry("-", "minus"),
            entry(".", "dot"),
            entry("/", "slash"),
            entry(":", "colon"),
            entry("<", "less"),
            entry("=", "equal"),
            entry(">", "greater"),
            entry("?", "question"),
            entry("@", "at"),
            entry("^", "caret"),
            entry("_", "underscore"),
            entry("|", "or"),
            entry("~", "tilde"));

    private static final Pattern NOT_PLURAL = Pattern.compile(
            "(?i).*(ss|us|is|series)|alias|canvas|[a-z]{0,2}s|https|cors|nats|.*(tls|dns|aws)|kubernetes|postgres");
    private static final Pattern ACRONYMS = Pattern.compile("[A-Z]{2,}s");
    private static final Pattern IES = Pattern.compile("(?i).{2,}ies");
    private static final Pattern ES = Pattern.compile("(?i).*(ss|x|sh|[^a]ch|status|alias)es");

    private Words() {}

    /**
     * {@code ink/tray} gives {@code InkTray}, and {@code *} gives {@code Star}. May start with a digit. A lock leaves out
     * the names that this gives, so changing a result changes the lock's format.
     */
    public static String upperCamel(String text) {
        List<String> parts = parts(text);
        boolean shouted = parts.size() > 1 && text.equals(text.toUpperCase(Locale.ROOT));
        StringBuilder name = new StringBuilder();
        for (String part : parts) {
            if (!name.isEmpty() && Character.isDigit(name.charAt(name.length() - 1)) && startsWithDigit(part)) {
                name.append('_');
            }
            int first = part.codePointAt(0);
            String rest = part.substring(Character.charCount(first));
            name.appendCodePoint(Character.toUpperCase(first)).append(shouted ? rest.toLowerCase(Locale.ROOT) : rest);
        }
        return name.toString();
    }

    /** The same in ASCII, which every file system and locale can store: accents go, other letters become codes. */
    public static String asciiUpperCamel(String text) {
        String name = upperCamel(text);
        if (isAsciiWord(name)) {
            return name;
        }
        String plain = Normalizer.normalize(name, Normalizer.Form.NFD)
                .replaceAll("(?<=[A-Za-z])\\p{M}+", "")
                .replace("\u00df", "ss");
        return Normalizer.normalize(plain, Normalizer.Form.NFC)
                .codePoints()
                .mapToObj(c -> c < 0x80 ? Character.toString(c) : code(c))
                .collect(joining());
    }

    /** {@code HTTPRoute} gives {@code httpRoute}. */
    public static String lowerFirst(String upperCamel) {
        String first = humps(upperCamel).get(0);
        return first.toLowerCase(Locale.ROOT) + upperCamel.substring(first.length());
    }

    /** {@code spinDry} gives {@code SPIN_DRY}. */
    public static String constant(String text) {
        return shout(parts(text));
    }

    /** {@code A+} gives {@code A_PLUS}. */
    public static String constantWithSymbols(String text) {
        return shout(spelledOut(text));
    }

    public static List<String> humps(String camel) {
        return List.of(HUMP.split(camel, -1));
    }

    /** {@code NetworkPolicies} gives {@code NetworkPolicy}; a word that is no plural stays. */
    public static String singular(String upperCamel) {
        if (!upperCamel.endsWith("s")) {
            return upperCamel;
        }
        List<String> humps = humps(upperCamel);
        String last = humps.get(humps.size() - 1);
        int length = upperCamel.length();
        if (ACRONYMS.matcher(last).matches()) {
            return upperCamel.substring(0, length - 1);
        } else if (NOT_PLURAL.matcher(last).matches()) {
            return upperCamel;
        } else if (IES.matcher(last).matches() && !last.equals("Cookies")) {
            return upperCamel.substring(0, length - 3) + "y";
        } else if (ES.matcher(last).matches()) {
            return upperCamel.substring(0, length - 2);
        }
        return upperCamel.substring(0, length - 1);
    }

    /** Joins two names without saying twice what the first ends and the second starts with. */
    public static String join(String prefix, String name) {
        List<String> before = humps(prefix);
        List<String> after = humps(name);
        for (int shared = Math.min(before.size(), after.size() - 1); shared > 0; shared--) {
            if (before.subList(before.size() - shared, before.size()).equals(after.subList(0, shared))) {
                return prefix + String.join("", after.subList(shared, after.size()));
            }
        }
        return prefix + name;
    }

    /** Returns the words that all names end with, which may be none. */
    public static String commonEnding(List<String> names) {
        List<String> first = humps(names.get(0));
        for (int start = 0; start < first.size(); start++) {
            String ending = String.join("", first.subList(start, first.size()));
            if (names.stream().allMatch(name -> endsWith(name, ending))) {
                return ending;
            }
        }
        return "";
    }

    /** Whether {@code name} ends with the words of {@code ending}, in any case. */
    public static boolean endsWith(String name, String ending) {
        int start = name.length() - ending.length();
        return name.regionMatches(true, start, ending, 0, ending.length())
                && (start == 0 || Character.isUpperCase(name.charAt(start)));
    }

    public static boolean startsWithDigit(String text) {
        return Character.isDigit(text.codePointAt(0));
    }

    private static String shout(List<String> parts) {
        return parts.stream()
                .flatMap(part -> humps(part).stream())
                .collect(joining("_"))
                .toUpperCase(Locale.ROOT);
    }

    /** Nearly every name is one, and needs no pattern. */
    private static boolean isAsciiWord(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= 0x80 || !Character.isLetterOrDigit(c)) {
                return false;
            }
        }
        return !text.isEmpty();
    }

    private static List<String> parts(String text) {
        if (isAsciiWord(text)) {
            return List.of(shortened(text));
        }
        List<String> parts =
                PART.matcher(shortened(text)).results().map(MatchResult::group).toList();
        return parts.isEmpty() ? spelledOut(text) : parts;
    }

    private static List<String> spelledOut(String text) {
        List<String> parts = new ArrayList<>();
        PART_OR_SYMBOL.matcher(shortened(text)).results().forEach(match -> {
            String part = match.group();
            parts.add(PART.matcher(part).matches() ? part : SYMBOLS.getOrDefault(part, code(part.codePointAt(0))));
        });
        return parts.isEmpty() ? List.of("empty") : parts;
    }

    private static String shortened(String text) {
        return text.length() <= MAX_LENGTH ? text : text.substring(0, MAX_LENGTH);
    }

    private static String code(int codePoint) {
        return String.format(Locale.ROOT, "U%04x", codePoint);
    }
}
