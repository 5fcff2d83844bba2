package io.kindsmith.runtime.workqueue;

import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of a queue: which keys are delayed, which are due, and which are with a worker. Not thread-safe.
 *
 * <p>No thread fires the timers. Every operation first catches up with those that have come due, which nobody can tell
 * apart from their having fired on time.
 */
final class Schedule<K> {
    /** {@code time} is when the key is or was due, or, for one being processed, when it was taken. */
    private record Entry<K>(K key, int priority, long time, long arrival) {}

    private final Clock clock;
    private final QueueMetrics metrics;
    private final boolean oneEntryPerKey;

    // `timers` holds exactly the values of `delayed`. `line` holds the values of `due` that are not in `processing`.
    private final Map<K, Entry<K>> delayed = new HashMap<>();
    private final TreeSet<Entry<K>> timers = new TreeSet<>(
            (a, b) -> a.time() != b.time() ? Long.signum(a.time() - b.time()) : Long.compare(a.arrival(), b.arrival()));
    private final Map<K, Entry<K>> due = new HashMap<>();
    private final TreeSet<Entry<K>> line = new TreeSet<>(
            Comparator.<Entry<K>>comparingInt(Entry::priority).reversed().thenComparingLong(Entry::arrival));
    private final Map<K, Entry<K>> processing = new HashMap<>();
    private long arrivals;

    Schedule(Clock clock, QueueMetrics metrics, boolean oneEntryPerKey) {
        this.clock = clock;
        this.metrics = metrics;
        this.oneEntryPerKey = oneEntryPerKey;
    }

    void add(K key, Duration delay, int priority) {
        fireTimers();
        if (delay.isNegative() || delay.isZero() || (oneEntryPerKey && due.containsKey(key))) {
            Entry<K> timer = oneEntryPerKey ? removeTimer(key) : null;
            makeDue(key, timer == null ? priority : Math.max(priority, timer.priority()), clock.nanoTime());
            return;
        }
        Entry<K> timer = new Entry<>(key, priority, clock.deadlineAfter(delay), arrivals++);
        Entry<K> old = removeTimer(key);
        if (old != null) {
            Entry<K> earlier = old.time() - timer.time() <= 0 ? old : timer;
            timer = new Entry<>(key, Math.max(priority, old.priority()), earlier.time(), earlier.arrival());
        }
        delayed.put(key, timer);
        timers.add(timer);
    }

    @Nullable
    K take() {
        fireTimers();
        Entry<K> next = line.pollFirst();
        if (next == null) {
            return null;
        }
        long now = clock.nanoTime();
        due.remove(next.key());
        processing.put(next.key(), new Entry<>(next.key(), next.priority(), now, next.arrival()));
        metrics.queueDuration.record(Duration.ofNanos(now - next.time()));
        return next.key();
    }

    void done(K key) {
        fireTimers();
        Entry<K> taken = processing.remove(key);
        if (taken == null) {
            return;
        }
        metrics.workDuration.record(Duration.ofNanos(clock.nanoTime() - taken.time()));
        Entry<K> again = due.get(key);
        if (again != null) {
            lineUp(key, again.priority(), again.time());
        }
    }

    /** Returns the keys that were delayed or due. */
    List<K> removeIf(Predicate<? super K> filter) {
        List<K> keys = Stream.concat(delayed.keySet().stream(), due.keySet().stream())
                .distinct()
                .filter(filter)
                .toList();
        for (K key : keys) {
            removeTimer(key);
            Entry<K> entry = due.remove(key);
            if (entry != null) {
                line.remove(entry);
            }
        }
        return keys;
    }

    void dropTimers() {
        fireTimers();
        delayed.clear();
        timers.clear();
    }

    OptionalLong nextTimer() {
        return timers.isEmpty()
                ? OptionalLong.empty()
                : OptionalLong.of(timers.first().time());
    }

    int size() {
        fireTimers();
        return line.size();
    }

    boolean isProcessing() {
        return !processing.isEmpty();
    }

    int takenPriority(K key) {
        Entry<K> taken = processing.get(key);
        return taken == null ? 0 : taken.priority();
    }

    DoubleStream secondsInProcessing() {
        long now = clock.nanoTime();
        return processing.values().stream().mapToDouble(taken -> (now - taken.time()) / 1e9);
    }

    private void fireTimers() {
        while (!timers.isEmpty() && timers.first().time() - clock.nanoTime() <= 0) {
            Entry<K> timer = timers.first();
            removeTimer(timer.key());
            makeDue(timer.key(), timer.priority(), timer.time());
        }
    }

    private @Nullable Entry<K> removeTimer(K key) {
        Entry<K> timer = delayed.remove(key);
        if (timer != null) {
            timers.remove(timer);
        }
        return timer;
    }

    private void makeDue(K key, int priority, long time) {
        Entry<K> old = due.get(key);
        if (old == null) {
            metrics.adds.increment();
            lineUp(key, priority, time);
        } else if (priority > old.priority()) {
            line.remove(old);
            lineUp(key, priority, old.time());
        }
    }

    private void lineUp(K key, int priority, long time) {
        Entry<K> entry = new Entry<>(key, priority, time, arrivals++);
        due.put(key, entry);
        if (!processing.containsKey(key)) {
            line.add(entry);
        }
    }
}
