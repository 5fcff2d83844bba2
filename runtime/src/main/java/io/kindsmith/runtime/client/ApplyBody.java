package io.kindsmith.runtime.client;

import java.util.HexFormat;

/** The server reads the body of an apply as YAML 1.1, in which some JSON is invalid or means something else. */
final class ApplyBody {
    static final String CONTENT_TYPE = "application/apply-patch+yaml";

    /** YAML looks 1024 characters ahead for a key's colon. A longer key must be announced with a question mark. */
    private static final int LONGEST_IMPLICIT_KEY = 1000;

    private ApplyBody() {}

    /** Returns YAML with the value of {@code json}. */
    static String of(String json) {
        StringBuilder yaml = new StringBuilder(json.length());
        int stringStart = -1;
        for (int i = 0; i < json.length(); i++) {
            char c = json.charAt(i);
            if (c == '\\' && json.charAt(i + 1) == 'u') {
                // YAML has no escape for half of a surrogate pair.
                char escaped = (char) HexFormat.fromHexDigits(json, i + 2, i + 6);
                yaml.append(Character.isSurrogate(escaped) ? String.valueOf(escaped) : json.substring(i, i + 6));
                i += 5;
            } else if (c == '\\') {
                yaml.append(c).append(json.charAt(++i));
            } else if (needsEscape(c)) {
                yaml.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else if (c != '"') {
                yaml.append(c);
            } else if (stringStart < 0) {
                stringStart = yaml.length();
                yaml.append(c);
            } else {
                if (yaml.length() - stringStart > LONGEST_IMPLICIT_KEY && isBeforeColon(json, i + 1)) {
                    yaml.insert(stringStart, "? ");
                }
                stringStart = -1;
                yaml.append(c);
            }
        }
        return yaml.toString();
    }

    /** YAML refuses these, or folds them as line breaks. JSON has already escaped those below the space. */
    private static boolean needsEscape(char c) {
        return (c >= 0x7f && c <= 0x9f) || c == 0x2028 || c == 0x2029 || c == 0xfeff || c >= 0xfffe;
    }

    /** A mapper that indents puts a space before the colon. */
    private static boolean isBeforeColon(String json, int index) {
        return json.startsWith(":", index) || json.startsWith(" :", index);
    }
}
