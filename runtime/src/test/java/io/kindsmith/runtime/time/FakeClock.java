package io.kindsmith.runtime.time;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.function.Predicate;

/** A clock that moves only when a test steps it. */
public final class FakeClock implements Clock {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private record Waiter(Thread thread, Lock lock, Condition condition, long deadline) {}

    private final AtomicLong nanos = new AtomicLong();
    private final Set<Waiter> waiters = ConcurrentHashMap.newKeySet();

    @Override
    public long nanoTime() {
        return nanos.get();
    }

    @Override
    public Instant now() {
        return START.plusNanos(nanos.get());
    }

    @Override
    @SuppressWarnings("WaitNotInLoop") // The caller loops.
    public void awaitUntil(Lock lock, Condition condition, long deadline) throws InterruptedException {
        Waiter waiter = new Waiter(Thread.currentThread(), lock, condition, deadline);
        // Registering before the time is read means that a concurrent step cannot be missed.
        waiters.add(waiter);
        try {
            if (deadline - nanos.get() > 0) {
                condition.await();
            }
        } finally {
            waiters.remove(waiter);
        }
    }

    /** Moves the time on and wakes those whose deadline has come. */
    public void advance(Duration duration) {
        long now = nanos.addAndGet(duration.toNanos());
        for (Waiter waiter : waiters) {
            if (waiter.deadline() - now <= 0) {
                waiter.lock().lock();
                try {
                    waiter.condition().signalAll();
                } finally {
                    waiter.lock().unlock();
                }
            }
        }
    }

    /** Returns how much longer each blocked thread will wait, shortest first. */
    public List<Duration> pendingWaits() {
        long now = nanos.get();
        return waiters.stream()
                .filter(waiter -> waiter.deadline() - now > 0)
                .map(waiter -> Duration.ofNanos(waiter.deadline() - now))
                .sorted()
                .toList();
    }

    /** Blocks until some thread waits for a time that {@code wanted} accepts, and returns that time. */
    public Duration awaitWait(Predicate<Duration> wanted) {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .atMost(Duration.ofSeconds(60))
                .until(() -> pendingWaits().stream().filter(wanted).findFirst(), found -> found.isPresent())
                .orElseThrow();
    }
}
