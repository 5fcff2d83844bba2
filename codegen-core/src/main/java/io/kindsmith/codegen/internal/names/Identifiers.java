package io.kindsmith.codegen.internal.names;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** Turns the ASCII names of groups, versions and kinds into Java identifiers. */
public final class Identifiers {
    private static final Pattern DEVICE = Pattern.compile("(?i)con|prn|aux|nul|com\\d|lpt\\d");
    private static final Set<String> OBJECT_METHODS =
            Set.of("clone", "equals", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");

    private Identifiers() {}

    /** Whether Windows refuses a file or folder of this name, with any extension. */
    public static boolean isDeviceName(String name) {
        return DEVICE.matcher(name).matches();
    }

    /** Whether this is a keyword or a literal in Java 17. */
    public static boolean isKeyword(String name) {
        return SourceVersion.isKeyword(name, SourceVersion.RELEASE_17);
    }

    /** {@code cert-manager} gives {@code CertManager}. */
    static String upperCamel(String text) {
        StringBuilder name = new StringBuilder();
        for (String word : words(text)) {
            name.append(Character.toUpperCase(word.charAt(0))).append(word, 1, word.length());
        }
        return name.toString();
    }

    /** {@code HTTPRoutes} gives {@code httpRoutes}, and {@code CIDRs} gives {@code cidrs}. */
    static String lowerCamel(String text) {
        String name = upperCamel(text);
        int capitals = 0;
        while (capitals < name.length() && Character.isUpperCase(name.charAt(capitals))) {
            capitals++;
        }
        String rest = name.substring(capitals);
        boolean lastStartsAWord = capitals > 1 && rest.matches("[a-z].*") && !rest.matches("e?s|v\\d.*");
        int lowered = lastStartsAWord ? capitals - 1 : capitals;
        return name.substring(0, lowered).toLowerCase(Locale.ROOT) + name.substring(lowered);
    }

    public static String methodName(String name) {
        return OBJECT_METHODS.contains(name) ? name + "_" : legal(name);
    }

    static String packageSegment(String text) {
        String name = String.join("", words(text)).toLowerCase(Locale.ROOT);
        return isDeviceName(name) ? name + "_" : legal(name);
    }

    /** Follows the language specification's advice for package names: an underscore before a digit, after a keyword. */
    static String legal(String name) {
        if (Character.isDigit(name.charAt(0))) {
            return "_" + name;
        }
        return isKeyword(name) ? name + "_" : name;
    }

    private static List<String> words(String text) {
        List<String> words = new ArrayList<>(List.of(text.split("[^A-Za-z0-9]+", -1)));
        words.removeIf(String::isEmpty);
        return words;
    }
}
