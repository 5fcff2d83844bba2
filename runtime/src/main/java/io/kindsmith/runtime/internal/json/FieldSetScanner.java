package io.kindsmith.runtime.internal.json;

/** Finds the end of a {@code fieldsV1} that is written as an API server writes it: nested objects and nothing else. */
final class FieldSetScanner {
    static final int UNUSUAL = -1;

    /** Far more than a real set has, and far less than the codec refuses. */
    private static final int DEEPEST = 100;

    private FieldSetScanner() {}

    /**
     * Returns the index after the object that opens at {@code start}, which is then known to be well-formed. Returns
     * {@link #UNUSUAL} for all else, be it JSON or not: white space, other values, rare escapes, or text beyond ASCII.
     */
    static int end(byte[] json, int start, int limit) {
        int depth = 1;
        int at = start + 1;
        boolean opened = true;
        while (at < limit && depth < DEEPEST) {
            if (json[at] == '}') {
                at++;
                opened = false;
                if (--depth == 0) {
                    return at;
                }
                continue;
            }
            if (!opened && json[at++] != ',') {
                return UNUSUAL;
            }
            at = endOfKey(json, at, limit);
            if (at == UNUSUAL || at + 1 >= limit || json[at] != ':' || json[at + 1] != '{') {
                return UNUSUAL;
            }
            at += 2;
            depth++;
            opened = true;
        }
        return UNUSUAL;
    }

    private static int endOfKey(byte[] json, int start, int limit) {
        if (start >= limit || json[start] != '"') {
            return UNUSUAL;
        }
        for (int at = start + 1; at < limit; at++) {
            byte next = json[at];
            if (next == '"') {
                return at + 1;
            }
            // Bytes beyond ASCII are negative.
            if (next < ' ' || (next == '\\' && (++at == limit || (json[at] != '"' && json[at] != '\\')))) {
                return UNUSUAL;
            }
        }
        return UNUSUAL;
    }
}
