package io.kindsmith.validation.internal.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Compiles regular expressions in Go's syntax. */
public final class Regexes {
    private static final int MAX_REPEATS = 1000;
    /** Quoted text, an escape, a class, a counted repeat with its bounds as groups, or one character. */
    private static final Pattern TOKEN = Pattern.compile("(?s)\\\\Q.*?(?:\\\\E|$)|\\\\[xpP]\\{\\w*\\}|\\\\."
            + "|\\[\\^?\\]?(?:\\[:\\^?\\w+:\\]|\\\\.|[^\\]])*\\]|\\{(\\d{1,4})(?:,(\\d{1,4})?)?\\}|.");

    private Regexes() {}

    /** Throws {@link PatternSyntaxException} for what Go refuses. */
    public static Pattern compile(String regex) {
        if (regex.indexOf('{') != regex.lastIndexOf('{')) {
            checkNestedRepeats(regex);
        }
        return Pattern.compile(regex);
    }

    /** Go limits the product of nested counts. RE2/J does not, and runs out of memory as it unrolls them. */
    private static void checkNestedRepeats(String regex) {
        Deque<Integer> inOuterGroups = new ArrayDeque<>();
        int inGroup = 1;
        int inOperand = 1;
        for (Matcher token = TOKEN.matcher(regex); token.find(); ) {
            if (token.group(1) != null) {
                inOperand *= Math.max(1, Integer.parseInt(token.group(token.group(2) == null ? 1 : 2)));
                if (inOperand > MAX_REPEATS) {
                    throw new PatternSyntaxException("invalid repeat count", token.group());
                }
            } else if (token.group().equals(")") && !inOuterGroups.isEmpty()) {
                inOperand = inGroup;
                inGroup = inOuterGroups.pop();
            } else {
                inOperand = 1;
                if (token.group().equals("(")) {
                    inOuterGroups.push(inGroup);
                    inGroup = 1;
                }
            }
            inGroup = Math.max(inGroup, inOperand);
        }
    }
}
