package io.kindsmith.runtime.internal.compact;

import org.jspecify.annotations.Nullable;

/**
 * Gives equal strings one instance, most of the time, in a fixed amount of memory.
 *
 * <p>A hash chooses a pair of slots. A new string takes the second, and moves to the first when it is seen again, so
 * the UIDs and resourceVersions that pass by never push out a namespace or an image.
 *
 * <p>Threads use it without a lock. A race can lose an entry, but a string is returned only once its text is compared.
 */
final class StringTable {
    /** With {@link #LONGEST}, this bounds a table at 9 MB. Kubernetes' usual strings fill about 1 MB. */
    static final int SLOTS = 16 * 1024;

    static final int LONGEST = 256;

    static final StringTable SHARED = new StringTable();

    private final @Nullable String[] strings = new String[SLOTS];
    /** Saves fetching a string from memory only to find that it differs. */
    private final int[] hashes = new int[SLOTS];

    StringTable() {}

    /** Returns a string equal to {@code text}. */
    String share(String text) {
        return share(text.toCharArray(), 0, text.length());
    }

    /** Returns a string of these characters. */
    String share(char[] text, int offset, int length) {
        if (length > LONGEST) {
            return new String(text, offset, length);
        }
        int hash = 0;
        for (int i = offset; i < offset + length; i++) {
            hash = 31 * hash + text[i];
        }
        int first = ((hash * 0x9E3779B9) >>> 16) & (SLOTS - 2);
        String found = match(first, hash, text, offset, length);
        if (found != null) {
            return found;
        }
        found = match(first + 1, hash, text, offset, length);
        if (found == null) {
            found = new String(text, offset, length);
            put(first + 1, found, hash);
        } else {
            put(first + 1, strings[first], hashes[first]);
            put(first, found, hash);
        }
        return found;
    }

    private @Nullable String match(int slot, int hash, char[] text, int offset, int length) {
        String candidate = hashes[slot] == hash ? strings[slot] : null;
        if (candidate == null || candidate.length() != length) {
            return null;
        }
        for (int i = 0; i < length; i++) {
            if (candidate.charAt(i) != text[offset + i]) {
                return null;
            }
        }
        return candidate;
    }

    private void put(int slot, @Nullable String string, int hash) {
        strings[slot] = string;
        hashes[slot] = hash;
    }
}
