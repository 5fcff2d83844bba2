package io.kindsmith.runtime.internal.concurrent;

import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts every thread of a factory, so that closing it can wait for them all. */
public final class Threads {
    private static final Logger log = LoggerFactory.getLogger(Threads.class);
    /** A Pod's default termination grace period: a call that takes longer is taken to be stuck. */
    private static final Duration GRACE = Duration.ofSeconds(30);

    private final @Nullable ThreadFactory factory;
    private final Progress progress;
    private final Set<Thread> alive = ConcurrentHashMap.newKeySet();
    /** Those of {@link #alive} whose task has not returned. Unlike a thread's end, this can be awaited on the clock. */
    private final Set<Thread> working = ConcurrentHashMap.newKeySet();

    public Threads(@Nullable ThreadFactory factory, Clock clock) {
        this.factory = factory;
        this.progress = new Progress(clock);
    }

    /** Returns a thread, not yet started, that belongs to no factory and cannot keep the JVM alive. */
    public static Thread daemon(String name, Runnable task) {
        Thread thread = new Thread(task, "kindsmith-" + name);
        thread.setDaemon(true);
        return thread;
    }

    public Thread start(String name, Runnable task) {
        // From JDK 19 on, a thread that has ended still refers to its task, and so would keep all that the task held.
        Deque<Runnable> once = new ArrayDeque<>(List.of(task));
        Thread thread = create(name, () -> {
            try {
                once.remove().run();
            } finally {
                working.remove(Thread.currentThread());
                progress.signal();
            }
        });
        alive.removeIf(other -> other.getState() == Thread.State.TERMINATED);
        alive.add(thread);
        working.add(thread);
        try {
            thread.start();
        } catch (RuntimeException | Error e) {
            alive.remove(thread);
            working.remove(thread);
            throw e;
        }
        return thread;
    }

    private Thread create(String name, Runnable task) {
        if (factory == null) {
            return daemon(name, task);
        }
        Thread thread = factory.newThread(task);
        if (thread == null) {
            throw new IllegalStateException("the thread factory refused a thread for " + name);
        }
        return thread;
    }

    /** Waits for all threads to end, unless the caller is one of them: two such callers would wait for each other. */
    public void join() {
        if (working.contains(Thread.currentThread())) {
            return;
        }
        // A thread is often closing its resources because it was interrupted; that is no reason to skip the wait.
        boolean interrupted = Thread.interrupted();
        try {
            if (!progress.await(working::isEmpty, GRACE)) {
                log.warn("Interrupting calls that outlast the close of their informers, on {}", working);
                working.forEach(Thread::interrupt);
            }
            for (Thread thread : alive) {
                thread.join();
            }
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
