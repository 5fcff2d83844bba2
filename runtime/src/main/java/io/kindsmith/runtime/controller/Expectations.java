package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.internal.Answer;
import io.kindsmith.runtime.client.internal.Write;
import io.kindsmith.runtime.controller.CacheView.Found;
import io.kindsmith.runtime.time.Clock;
import io.kindsmith.runtime.workqueue.PriorityWorkQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds a key's next reconcile back until the caches show what its earlier reconciles wrote. A held key goes back on
 * the queue, so it occupies no worker.
 */
final class Expectations {
    private static final Logger log = LoggerFactory.getLogger(Controller.class);

    /** A bookmark or a relist can move a cache past a write with no event to say so. */
    private static final Duration RECHECK = Duration.ofSeconds(1);

    enum Admission {
        /** The caches show the key's writes. */
        FROM_CACHE,
        /** Waiting has timed out, and the cached object is older than a write to it. */
        FROM_SERVER,
        /** The key has been put back, and will come out again. */
        HELD
    }

    private record Target(Informer<?> informer, ObjectKey key) {
        CacheView<?> cache() {
            return new CacheView<>(informer);
        }

        /** The metadata of the newest version that the informer has seen, even if it had to skip that. */
        Optional<ObjectMeta> cached() {
            return cache().inCache(key).map(Found::metadata);
        }
    }

    private record Expectation(ObjectKey writer, Target target, BooleanSupplier met, long deadline) {}

    private final Informer<?> primary;
    private final PriorityWorkQueue<ObjectKey> queue;
    private final Duration timeout;
    private final Clock clock;

    // Guarded by `this`. Both maps hold the same expectations, and no empty lists.
    private final Map<ObjectKey, List<Expectation>> byWriter = new HashMap<>();
    private final Map<Target, List<Expectation>> byTarget = new HashMap<>();
    private final Set<ObjectKey> held = new HashSet<>();

    Expectations(Informer<?> primary, PriorityWorkQueue<ObjectKey> queue, Duration timeout) {
        this.primary = primary;
        this.queue = queue;
        this.timeout = timeout;
        this.clock = primary.apiClient().clock();
    }

    /** Sends a write, and from then on expects it in the cache of {@code informer}. */
    Answer send(ObjectKey writer, Informer<?> informer, Write write, Supplier<Answer> send) {
        if (write.method().equals("DELETE")) {
            Target target = new Target(informer, new ObjectKey(write.namespace(), write.name()));
            String uid = target.cached().map(ObjectMeta::getUid).orElse("");
            Answer answer = send.get();
            expect(writer, target, goneOr(target, uid, meta -> meta.getDeletionTimestamp() != null));
            return answer;
        }
        Answer answer = send.get();
        ObjectMeta stored = answer.metadata();
        Target target = new Target(
                informer, new ObjectKey(write.namespace(), Objects.requireNonNullElse(stored.getName(), "")));
        if (removedLastFinalizer(stored)) {
            // The object is deleted instead of updated, so the answer may carry the version from before.
            String uid = Objects.requireNonNullElse(stored.getUid(), "");
            expect(writer, target, goneOr(target, uid, Expectations::isFinalized));
        } else if (!ResourceVersions.of(stored).isEmpty()) {
            BooleanSupplier reached = reached(target, ResourceVersions.of(stored));
            if (reached.getAsBoolean() || isSelected(target, write, stored)) {
                expect(writer, target, reached);
            } else {
                // The cache will never show this version, but it must drop the earlier ones.
                BooleanSupplier earlier = earlierWrites(writer, target);
                expect(
                        writer,
                        target,
                        () -> reached.getAsBoolean() || (target.cached().isEmpty() && earlier.getAsBoolean()));
            }
        }
        return answer;
    }

    /**
     * Returns whether the written version is sure to enter the cache. If this is false for an object that is cached, the
     * write is still waited for, until the cache either shows it or drops the object.
     */
    private static boolean isSelected(Target target, Write write, ObjectMeta stored) {
        CacheView<?> cache = target.cache();
        // A Scale has the object's name and version, but not its labels.
        boolean hasLabels = !write.subresource().equals("scale");
        if (hasLabels && !cache.labelSelector().matches(Objects.requireNonNullElse(stored.getLabels(), Map.of()))) {
            return false;
        }
        if (!cache.selectsByField() && (hasLabels || !cache.selectsByLabel())) {
            return true;
        }
        // Each kind defines its own selectable fields, so only the server can evaluate them.
        try {
            return target.cached().isEmpty()
                    && cache.selectedOnServer(target.key()).isPresent();
        } catch (KubernetesClientException e) {
            // The write succeeded, so it must not fail now. Waiting is the safe guess.
            return true;
        }
    }

    private synchronized BooleanSupplier earlierWrites(ObjectKey writer, Target target) {
        return pending(writer, target).map(Expectation::met).orElse(() -> true);
    }

    private Optional<Expectation> pending(ObjectKey writer, Target target) {
        return byTarget.getOrDefault(target, List.of()).stream()
                .filter(expectation -> expectation.writer().equals(writer))
                .findFirst();
    }

    /** Queues the keys of an event for {@code object}, together with the held keys that were waiting for it. */
    synchronized void enqueue(Informer<?> informer, ObjectKey object, Set<ObjectKey> keys, int priority) {
        for (Expectation expectation : List.copyOf(byTarget.getOrDefault(new Target(informer, object), List.of()))) {
            ObjectKey writer = expectation.writer();
            if (expectation.met().getAsBoolean()) {
                remove(expectation);
                if (!byWriter.containsKey(writer) && held.remove(writer) && !keys.contains(writer)) {
                    // The key's timer has the priority that it was held with, and the higher one wins.
                    queue.add(writer, Trigger.LOW_PRIORITY);
                }
            }
        }
        keys.forEach(key -> queue.add(key, priority));
    }

    /** Decides about a key that a worker has just taken. */
    synchronized Admission admit(ObjectKey key) {
        held.remove(key);
        Admission admission = Admission.FROM_CACHE;
        for (Expectation expectation : List.copyOf(byWriter.getOrDefault(key, List.of()))) {
            Target target = expectation.target();
            long left = expectation.deadline() - clock.nanoTime();
            if (expectation.met().getAsBoolean()) {
                remove(expectation);
            } else if (left > 0) {
                held.add(key);
                queue.addAfter(key, Duration.ofNanos(Math.min(left, RECHECK.toNanos())), queue.priorityOf(key));
                return Admission.HELD;
            } else if (target.equals(new Target(primary, key))) {
                admission = Admission.FROM_SERVER;
            } else {
                remove(expectation);
                log.warn(
                        "Reconciling {} {} although its write to {} {} has not reached the cache in {} s",
                        primary.type().kind(),
                        key,
                        target.informer().type().kind(),
                        target.key(),
                        timeout.toSeconds());
            }
        }
        return admission;
    }

    /** Lets go of keys that will not come out of the queue again. A write that a cache has yet to show stays expected. */
    synchronized void forget(Predicate<ObjectKey> writers) {
        held.removeIf(writers);
        byWriter.values().stream()
                .flatMap(List::stream)
                .filter(expectation ->
                        writers.test(expectation.writer()) && expectation.met().getAsBoolean())
                .toList()
                .forEach(this::remove);
    }

    private synchronized void expect(ObjectKey writer, Target target, BooleanSupplier shown) {
        // If the namespace is added again, its first list will show the write.
        BooleanSupplier met = () -> !target.cache().watches(target.key().namespace()) || shown.getAsBoolean();
        // The event may have come before the answer. If not, it will find the expectation.
        if (met.getAsBoolean()) {
            return;
        }
        // A later write to an object stands for the earlier ones.
        pending(writer, target).ifPresent(this::remove);
        Expectation expectation = new Expectation(writer, target, met, clock.deadlineAfter(timeout));
        byWriter.computeIfAbsent(writer, key -> new ArrayList<>()).add(expectation);
        byTarget.computeIfAbsent(target, key -> new ArrayList<>()).add(expectation);
    }

    private void remove(Expectation expectation) {
        removeFrom(byWriter, expectation.writer(), expectation);
        removeFrom(byTarget, expectation.target(), expectation);
    }

    private static <K> void removeFrom(Map<K, List<Expectation>> index, K key, Expectation expectation) {
        List<Expectation> list = index.get(key);
        if (list != null && list.remove(expectation) && list.isEmpty()) {
            index.remove(key);
        }
    }

    private static BooleanSupplier reached(Target target, String version) {
        Informer<?> informer = target.informer();
        Predicate<String> reached = found -> ResourceVersions.reached(found, version);
        return () -> target.cached().map(ResourceVersions::of).filter(reached).isPresent()
                || informer.lastAppliedResourceVersion(target.key().namespace())
                        .filter(reached)
                        .isPresent();
    }

    private static BooleanSupplier goneOr(Target target, String uid, Predicate<ObjectMeta> otherwise) {
        return () -> target.cached()
                .filter(meta -> uid.equals(meta.getUid()) && !otherwise.test(meta))
                .isEmpty();
    }

    private static boolean removedLastFinalizer(ObjectMeta meta) {
        return isFinalized(meta) && Objects.requireNonNullElse(meta.getDeletionGracePeriodSeconds(), 0L) == 0;
    }

    private static boolean isFinalized(ObjectMeta meta) {
        return meta.getDeletionTimestamp() != null
                && Objects.requireNonNullElse(meta.getFinalizers(), List.of()).isEmpty();
    }
}
