package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.cache.Registration;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.controller.internal.ControllerInternals;
import io.kindsmith.runtime.internal.FailureLog;
import io.kindsmith.runtime.time.Clock;
import io.kindsmith.runtime.workqueue.PriorityWorkQueue;
import io.kindsmith.runtime.workqueue.WorkQueueOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls a {@link Reconciler} for each object of one kind whenever that object, or something it depends on, changes.
 *
 * <pre>{@code
 * Controller.of(apps).owns(deployments).workers(2).reconciler(app -> { ...; return Result.done(); }).build();
 * }</pre>
 *
 * <ul>
 *   <li>The reconciler gets its own copy of the object, never older than its own last write to it.
 *   <li>An object is not reconciled again until the controller's informers show what its last reconcile wrote, for 30
 *       seconds at most. So a child that it has just created is not missing from the lister.
 *   <li>Its own status write neither starts another reconcile nor cuts a backoff short.
 *   <li>While an object or one of its children does not fit its class, the object is not reconciled, and gets a Warning
 *       Event that names the field.
 * </ul>
 *
 * <p>These hold for writes made on the reconciler's thread through Kindsmith's clients. A controller runs once, on the
 * clock of its informer's client, and is usually started by a manager. Thread-safe.
 */
public final class Controller implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Controller.class);
    private static final Duration SHUTDOWN_TIMEOUT = Duration.ofSeconds(30);

    static {
        ControllerInternals.setAccessor(
                controller -> ((Controller) controller).plan.lifecycle().internals());
    }

    /** What the builder decided. Zero workers means that the options decide. */
    record Plan(
            String name,
            Lifecycle<?> lifecycle,
            List<Source<?>> sources,
            int workers,
            Duration ownWritesTimeout,
            @Nullable TimeLimit timeLimit,
            Function<WorkQueueOptions, PriorityWorkQueue<ObjectKey>> newQueue) {}

    private final Plan plan;
    private final Clock clock;
    private final List<Registration> registrations = new CopyOnWriteArrayList<>();
    private final AtomicBoolean started = new AtomicBoolean();
    private volatile boolean cancelled;

    private final Lock lock = new ReentrantLock();
    private final Condition workerEnded = lock.newCondition();
    // Guarded by `lock`.
    private final List<Thread> running = new ArrayList<>();
    private final Set<ObjectKey> enqueuedEarly = new LinkedHashSet<>();
    private @Nullable Worker worker;
    private boolean shutdown;

    Controller(Plan plan) {
        this.plan = plan;
        this.clock = plan.lifecycle().informer().apiClient().clock();
    }

    /** Begins a controller for the objects of {@code informer}. */
    public static <T extends HasMetadata> ControllerBuilder<T> of(Informer<T> informer) {
        return new ControllerBuilder<>(informer);
    }

    /** Returns the name that labels its logs, metrics and threads. */
    public String name() {
        return plan.name();
    }

    /**
     * Has an object reconciled soon, for a reason outside the cluster such as a message or a poll. It may be called from
     * any thread and does not block. No filter is asked, a backoff is cut short, and keys that are waiting are merged.
     * Before the start, as on a replica that does not lead, the keys of existing objects wait for it. After a shutdown
     * it does nothing.
     *
     * @throws IllegalArgumentException if the key has a namespace and the kind has none, or the reverse
     */
    public void enqueue(ObjectKey key) {
        Informer<?> informer = plan.lifecycle().informer();
        if (key.namespace().isEmpty() == informer.type().namespaced()) {
            throw new IllegalArgumentException("cannot enqueue " + key + ": the key of a "
                    + informer.type().kind() + (informer.type().namespaced() ? " needs a" : " has no") + " namespace");
        }
        lock.lock();
        try {
            if (worker != null) {
                worker.queue().add(key);
            } else if (!shutdown && (!informer.hasSynced() || informer.get(key).isPresent())) {
                // A replica may stand by for months, and must not gather every key that it ever hears of.
                enqueuedEarly.add(key);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Starts with the default options; see {@link #start(ControllerOptions)}. */
    public void start() {
        start(ControllerOptions.defaults());
    }

    /**
     * Waits until every object of every informer has been queued, then starts the workers and returns. The informers
     * must be started separately. If the controller is shut down meanwhile, this returns with no worker started.
     *
     * @throws IllegalStateException if it was started before, or if an informer does not sync in time
     */
    public void start(ControllerOptions options) {
        int count = plan.workers() > 0 ? plan.workers() : options.workers;
        if (started.getAndSet(true)) {
            throw new IllegalStateException("controller " + name() + " has been started before");
        }
        try {
            Worker prepared = prepare(options, count);
            if (prepared != null && awaitSync(options.syncTimeout)) {
                startWorkers(prepared, options, count);
            }
        } catch (RuntimeException | Error e) {
            shutdown();
            throw e;
        }
    }

    /** Stops taking keys, and lets the running reconciles finish. It does not wait for them. */
    public void shutdown() {
        lock.lock();
        try {
            if (!shutdown && worker != null) {
                worker.queue().shutdown();
                worker.metrics().close();
                registrations.forEach(Registration::remove);
            }
            shutdown = true;
        } finally {
            lock.unlock();
        }
    }

    /** Stops taking keys, interrupts the running reconciles, and refuses their further writes. It does not wait. */
    public void shutdownNow() {
        lock.lock();
        try {
            if (!cancelled) {
                cancelled = true;
                shutdown();
                running.forEach(Thread::interrupt);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Waits for the workers to end after a shutdown, and returns whether they did in time. */
    public boolean awaitTermination(Duration timeout) throws InterruptedException {
        long deadline = clock.deadlineAfter(timeout);
        lock.lockInterruptibly();
        try {
            // A reconciler that closes its own controller must not wait for itself.
            while (running.stream().anyMatch(thread -> !thread.equals(Thread.currentThread()))) {
                if (deadline - clock.nanoTime() <= 0) {
                    return false;
                }
                clock.awaitUntil(lock, workerEnded, deadline);
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Shuts down and waits up to 30 seconds for the running reconciles, then cancels them. May be repeated. */
    @Override
    public void close() {
        shutdown();
        try {
            if (!awaitTermination(SHUTDOWN_TIMEOUT)) {
                log.warn("Controller {} is cancelling reconciles that did not finish in time", name());
                shutdownNow();
            }
        } catch (InterruptedException e) {
            shutdownNow();
            Thread.currentThread().interrupt();
        }
    }

    private @Nullable Worker prepare(ControllerOptions options, int count) {
        lock.lock();
        try {
            if (shutdown) {
                return null;
            }
            PriorityWorkQueue<ObjectKey> queue = plan.newQueue()
                    .apply(WorkQueueOptions.defaults()
                            .name(name())
                            .metrics(options.metrics)
                            .clock(clock));
            Expectations expectations = new Expectations(plan.lifecycle().informer(), queue, plan.ownWritesTimeout());
            NamespaceGate gate = new NamespaceGate(plan.lifecycle(), queue, expectations);
            List<Trigger<?>> triggers = plan.sources().stream()
                    .<Trigger<?>>map(source -> new Trigger<>(source, expectations, gate))
                    .toList();
            ControllerMetrics metrics = new ControllerMetrics(options.metrics, name(), count);
            EventRecorder events = options.events != null
                    ? options.events
                    : EventRecorder.create(plan.lifecycle().informer().apiClient(), name(), options.metrics);
            worker = new Worker(
                    name(),
                    plan.lifecycle(),
                    queue,
                    expectations,
                    gate,
                    triggers,
                    metrics,
                    events,
                    new FailureLog(log, clock),
                    () -> mayAct(options));
            triggers.forEach(trigger -> registrations.add(trigger.register()));
            enqueuedEarly.forEach(queue::add);
            enqueuedEarly.clear();
            return worker;
        } finally {
            lock.unlock();
        }
    }

    private boolean mayAct(ControllerOptions options) {
        if (!cancelled && !options.leading.getAsBoolean()) {
            shutdownNow();
        }
        return !cancelled;
    }

    private boolean awaitSync(Duration timeout) {
        long deadline = clock.deadlineAfter(timeout);
        for (int i = 0; i < registrations.size(); i++) {
            if (!registrations.get(i).waitForSync(Duration.ofNanos(deadline - clock.nanoTime()))) {
                if (isShutdown()) {
                    return false;
                }
                Informer<?> informer = plan.sources().get(i).informer();
                throw new IllegalStateException("controller " + name() + " cannot start, because the informer for "
                        + informer + " is " + informer.health());
            }
        }
        return true;
    }

    private void startWorkers(Worker prepared, ControllerOptions options, int count) {
        lock.lock();
        try {
            if (shutdown) {
                return;
            }
            for (int i = 1; i <= count; i++) {
                Thread thread = options.threadFactory.newThread(() -> work(prepared, options));
                thread.setName("kindsmith-" + name() + "-" + i);
                thread.start();
                running.add(thread);
            }
            TimeLimit limit = plan.timeLimit();
            if (limit != null) {
                Thread thread = options.threadFactory.newThread(limit::watch);
                thread.setName("kindsmith-" + name() + "-timeout");
                thread.start();
            }
            log.info("Controller {} started with {} worker{}", name(), count, count == 1 ? "" : "s");
        } finally {
            lock.unlock();
        }
    }

    private void work(Worker prepared, ControllerOptions options) {
        try {
            prepared.run();
        } finally {
            boolean last;
            lock.lock();
            try {
                running.remove(Thread.currentThread());
                last = running.isEmpty();
                workerEnded.signalAll();
            } finally {
                lock.unlock();
            }
            TimeLimit limit = plan.timeLimit();
            if (last && limit != null) {
                limit.close();
            }
            if (last && options.events == null) {
                prepared.events().close();
            }
        }
    }

    private boolean isShutdown() {
        lock.lock();
        try {
            return shutdown;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public String toString() {
        return "controller " + name();
    }
}
