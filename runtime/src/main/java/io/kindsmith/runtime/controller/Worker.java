package io.kindsmith.runtime.controller;

import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.internal.Answer;
import io.kindsmith.runtime.client.internal.Write;
import io.kindsmith.runtime.client.internal.WriteScope;
import io.kindsmith.runtime.controller.Expectations.Admission;
import io.kindsmith.runtime.controller.NamespaceGate.Pass;
import io.kindsmith.runtime.internal.Causes;
import io.kindsmith.runtime.internal.FailureLog;
import io.kindsmith.runtime.time.Clock;
import io.kindsmith.runtime.workqueue.PriorityWorkQueue;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.slf4j.event.Level;

/** The loop that each of a controller's threads runs: take a key, reconcile it, and act on the outcome. */
record Worker(
        String controller,
        Lifecycle<?> lifecycle,
        PriorityWorkQueue<ObjectKey> queue,
        Expectations expectations,
        NamespaceGate gate,
        List<Trigger<?>> triggers,
        ControllerMetrics metrics,
        EventRecorder events,
        FailureLog failures,
        BooleanSupplier mayAct) {
    private static final Logger log = LoggerFactory.getLogger(Controller.class);

    private static final Duration PAUSE_AFTER_OWN_FAILURE = Duration.ofSeconds(1);

    void run() {
        while (!queue.isShutdown()) {
            Optional<ObjectKey> next;
            try {
                next = queue.get();
            } catch (InterruptedException e) {
                // Only the queue's shutdown ends a worker. A reconciler may have left the flag set.
                continue;
            }
            next.ifPresent(this::process);
        }
    }

    private void process(ObjectKey key) {
        MDC.put("controller", controller);
        MDC.put("kind", kind());
        MDC.put("key", key.toString());
        try {
            if (mayAct.getAsBoolean() && !queue.isShutdown()) {
                Admission admission = expectations.admit(key);
                if (admission != Admission.HELD) {
                    gate.enter(key).ifPresent(pass -> reconcile(key, pass, admission == Admission.FROM_SERVER));
                }
            }
        } catch (Throwable e) {
            // The rate limiter, the metrics or the leader check may be what failed, so none of them is asked again.
            queue.addAfter(key, PAUSE_AFTER_OWN_FAILURE);
            logRetry("Handling " + kind() + " " + key + " failed outside its reconciler", e);
        } finally {
            queue.done(key);
            List.of("controller", "kind", "key").forEach(MDC::remove);
        }
    }

    private void reconcile(ObjectKey key, Pass pass, boolean fromServer) {
        Clock clock = lifecycle.informer().apiClient().clock();
        long start = clock.nanoTime();
        metrics.active.incrementAndGet();
        try {
            Result result = WriteScope.call(
                    () -> refuseIfStopped(key, pass),
                    (write, send) -> observe(key, write, send),
                    () -> lifecycle.reconcile(key, fromServer, events));
            if (!abandoned(key, pass)) {
                succeeded(key, Objects.requireNonNull(result, "the reconciler returned null instead of a Result"));
            }
        } catch (Throwable failure) {
            if (!abandoned(key, pass)) {
                failed(key, failure);
            }
        } finally {
            metrics.time.record(Duration.ofNanos(clock.nanoTime() - start));
            metrics.active.decrementAndGet();
        }
    }

    /** If the key's namespace was left meanwhile, the outcome counts for nothing, and the gate decides again. */
    private boolean abandoned(ObjectKey key, Pass pass) {
        if (pass.isValid()) {
            return false;
        }
        log.debug("Reconciling {} {} was cut short, because its namespace was removed", kind(), key);
        queue.add(key, queue.priorityOf(key));
        return true;
    }

    private void refuseIfStopped(ObjectKey key, Pass pass) {
        if (!mayAct.getAsBoolean()) {
            throw new CancellationException("controller " + controller + " has been stopped, and may not write");
        }
        if (!pass.isValid()) {
            throw new CancellationException(
                    "controller " + controller + " has left namespace " + key.namespace() + ", and may not write");
        }
    }

    private Answer observe(ObjectKey key, Write write, Supplier<Answer> send) {
        Supplier<Answer> observed = send;
        for (Trigger<?> trigger : triggers) {
            Supplier<Answer> inner = observed;
            observed = () -> trigger.observe(key, write, inner);
        }
        return lifecycle.readable(key, observed.get());
    }

    private void succeeded(ObjectKey key, Result result) {
        log.debug("Reconciled {} {}: {}", kind(), key, result);
        Duration delay = result.delay();
        if (result.isDone()) {
            queue.forget(key);
            metrics.success.increment();
        } else if (delay != null) {
            queue.forget(key);
            queue.addAfter(key, delay, queue.priorityOf(key));
            metrics.requeueAfter.increment();
        } else {
            queue.addRateLimited(key, queue.priorityOf(key));
            metrics.requeue.increment();
        }
    }

    private void failed(ObjectKey key, Throwable failure) {
        Optional<Throwable> terminal = terminalCause(failure);
        if (terminal.isPresent()) {
            failures.always(
                    Level.ERROR,
                    "Reconciling " + kind() + " " + key + " failed, and waits for a change: "
                            + terminal.get().getMessage(),
                    terminal.get().getCause());
            metrics.terminalErrors.increment();
        } else {
            if (!mayAct.getAsBoolean()) {
                log.info("Reconciling {} {} was cancelled", kind(), key);
            } else if (Retry.isLostRace(failure)) {
                // Routine, and the next try has the newer object.
                log.info(
                        "Reconciling {} {} met a conflict, and will be retried: {}", kind(), key, failure.getMessage());
            } else {
                logRetry("Reconciling " + kind() + " " + key + " failed", failure);
            }
            queue.addRateLimited(key, queue.priorityOf(key));
        }
        metrics.errors.increment();
        metrics.error.increment();
    }

    private void logRetry(String what, Throwable failure) {
        failures.limited(Level.ERROR, what + ", and will be retried" + FailureLog.describe(failure), failure);
    }

    static Optional<Throwable> terminalCause(Throwable failure) {
        return Causes.chain(failure).stream()
                .filter(TerminalException.class::isInstance)
                .findFirst();
    }

    private String kind() {
        return lifecycle.informer().type().kind();
    }
}
