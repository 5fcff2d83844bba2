package io.kindsmith.webhook.internal.tree;

import static java.util.stream.Collectors.groupingBy;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Finds the items of a list again after it was edited. An item is the one that it equals, or else the one with its key,
 * or else the one with which it shares the most traits. Results give, for each later item, the index of the earlier one
 * or {@link #NEW}.
 */
public final class ItemMatcher {
    public static final int NEW = -1;

    private record Pair(int earlier, int later) {}

    private final List<ItemIdentity> earlier;
    private final List<ItemIdentity> later;
    private final int[] origins;
    private final BitSet taken = new BitSet();

    private ItemMatcher(List<ItemIdentity> earlier, List<ItemIdentity> later) {
        this.earlier = earlier;
        this.later = later;
        origins = new int[later.size()];
        Arrays.fill(origins, NEW);
        matchEqual(ItemIdentity::whole);
        matchEqual(ItemIdentity::key);
        matchSimilar();
    }

    /** Matches after a user's edit. A place in the list says nothing, since one item may have replaced another. */
    public static int[] match(List<ItemIdentity> earlier, List<ItemIdentity> later) {
        return new ItemMatcher(earlier, later).origins;
    }

    /** Matches after code has mapped a list. If its length is the same, an unrecognised item was changed in place. */
    public static int[] align(List<Object> earlier, List<Object> later) {
        if (earlier.equals(later)) {
            return IntStream.range(0, later.size()).toArray();
        }
        List<String> keys = ItemIdentity.usualKeys(earlier);
        ItemMatcher matcher = new ItemMatcher(ItemIdentity.of(earlier, keys), ItemIdentity.of(later, keys));
        if (earlier.size() == later.size()) {
            IntStream.range(0, later.size()).forEach(i -> matcher.pairIfFree(i, i));
        }
        return matcher.origins;
    }

    private void matchEqual(Function<ItemIdentity, String> hash) {
        Map<String, List<Integer>> before = indexes(earlier, hash);
        indexes(later, hash).forEach((value, after) -> {
            List<Integer> candidates = before.getOrDefault(value, List.of());
            if (candidates.size() != after.size()) {
                // Duplicates have come or gone. Those that kept their place are the likeliest to be the same.
                after.stream()
                        .filter(i ->
                                i < earlier.size() && hash.apply(earlier.get(i)).equals(value))
                        .forEach(i -> pairIfFree(i, i));
            }
            Iterator<Integer> free =
                    candidates.stream().filter(i -> !taken.get(i)).toList().iterator();
            for (int i : after) {
                if (origins[i] == NEW && free.hasNext()) {
                    pairIfFree(free.next(), i);
                }
            }
        });
    }

    private static Map<String, List<Integer>> indexes(List<ItemIdentity> items, Function<ItemIdentity, String> hash) {
        return IntStream.range(0, items.size())
                .boxed()
                .filter(i -> !hash.apply(items.get(i)).isEmpty())
                .collect(groupingBy(i -> hash.apply(items.get(i))));
    }

    private void matchSimilar() {
        Map<String, Integer> owners = new HashMap<>();
        for (int i = 0; i < earlier.size(); i++) {
            for (String trait : earlier.get(i).traits()) {
                owners.put(trait, i);
            }
        }
        Map<Pair, Integer> shared = new HashMap<>();
        for (int i = 0; i < later.size(); i++) {
            for (String trait : later.get(i).traits()) {
                Integer owner = owners.get(trait);
                if (owner != null) {
                    shared.merge(new Pair(owner, i), 1, Integer::sum);
                }
            }
        }
        shared.keySet().stream()
                .sorted(Comparator.<Pair>comparingInt(pair -> -shared.getOrDefault(pair, 0))
                        .thenComparingInt(pair -> Math.abs(pair.earlier() - pair.later()))
                        .thenComparingInt(Pair::later)
                        .thenComparingInt(Pair::earlier))
                .forEachOrdered(pair -> pairIfFree(pair.earlier(), pair.later()));
    }

    private void pairIfFree(int earlierIndex, int laterIndex) {
        if (origins[laterIndex] == NEW && !taken.get(earlierIndex)) {
            origins[laterIndex] = earlierIndex;
            taken.set(earlierIndex);
        }
    }
}
