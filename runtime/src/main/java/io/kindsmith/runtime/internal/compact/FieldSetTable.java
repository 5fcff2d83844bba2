package io.kindsmith.runtime.internal.compact;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Gives equal field sets one instance, most of the time. Its slots work as those of {@link StringTable} do, but hold
 * their sets weakly, because a set has no greatest size.
 */
final class FieldSetTable {
    static final int SLOTS = 4 * 1024;
    static final FieldSetTable SHARED = new FieldSetTable();

    private static final class Slot extends WeakReference<FieldSet> {
        final int hash;

        Slot(FieldSet set, int hash) {
            super(set);
            this.hash = hash;
        }
    }

    private final @Nullable Slot[] slots = new Slot[SLOTS];

    /** Returns the set that {@code json[from, to)} spells, which is a well-formed object. */
    FieldSet share(byte[] json, int from, int to) {
        CRC32C checksum = new CRC32C();
        checksum.update(json, from, to - from);
        int hash = (int) checksum.getValue();
        int first = hash & (SLOTS - 2);
        for (int i = first; i <= first + 1; i++) {
            Slot slot = slots[i];
            FieldSet set = slot != null && slot.hash == hash ? slot.get() : null;
            if (set != null && set.hasJson(json, from, to)) {
                if (i != first) {
                    slots[i] = slots[first];
                    slots[first] = slot;
                }
                return set;
            }
        }
        FieldSet set = new FieldSet(Arrays.copyOfRange(json, from, to));
        slots[first + 1] = new Slot(set, hash);
        return set;
    }
}
