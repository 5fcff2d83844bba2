package io.kindsmith.runtime.internal.concurrent;

import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a factory's periodic tasks on one thread, which starts with the first of them. */
public final class Ticker {
    private static final Logger log = LoggerFactory.getLogger(Ticker.class);

    private record Tick(long at, Duration period, LongConsumer task) {}

    private final Threads threads;
    private final Clock clock;

    // The lock covers the fields below.
    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Queue<Tick> ticks = new PriorityQueue<>((a, b) -> Long.signum(a.at - b.at));
    private boolean started;
    private boolean closed;

    public Ticker(Threads threads, Clock clock) {
        this.threads = threads;
        this.clock = clock;
    }

    /** Gives {@code task} a reading of the clock once a period. The readings are never less than a period apart. */
    public void every(Duration period, LongConsumer task) {
        lock.lock();
        try {
            if (!started && !closed) {
                threads.start("timer", this::run);
                started = true;
            }
            ticks.add(new Tick(clock.deadlineAfter(period), period, task));
            changed.signal();
        } finally {
            lock.unlock();
        }
    }

    private void run() {
        for (Tick tick = awaitTick(); tick != null; tick = awaitTick()) {
            try {
                tick.task.accept(tick.at);
            } catch (RuntimeException | Error e) {
                log.error("A periodic task failed, and will run again", e);
            }
        }
    }

    private @Nullable Tick awaitTick() {
        lock.lock();
        try {
            while (!closed) {
                Tick first = ticks.element();
                long now = clock.nanoTime();
                if (first.at - now <= 0) {
                    ticks.remove();
                    ticks.add(new Tick(clock.deadlineAfter(first.period), first.period, first.task));
                    return new Tick(now, first.period, first.task);
                }
                try {
                    clock.awaitUntil(lock, changed, first.at);
                } catch (InterruptedException e) {
                    // Only closing ends this thread.
                }
            }
            return null;
        } finally {
            lock.unlock();
        }
    }

    public void close() {
        lock.lock();
        try {
            closed = true;
            changed.signal();
        } finally {
            lock.unlock();
        }
    }
}
