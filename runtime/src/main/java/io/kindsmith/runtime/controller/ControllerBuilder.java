package io.kindsmith.runtime.controller;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.cache.Index;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.internal.Arguments;
import io.kindsmith.runtime.workqueue.PriorityWorkQueue;
import io.kindsmith.runtime.workqueue.RateLimiter;
import io.kindsmith.runtime.workqueue.WorkQueueOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link Controller}. Only the reconciler is required. Not thread-safe.
 *
 * @param <T> the class of the objects to reconcile
 */
public final class ControllerBuilder<T extends HasMetadata> {
    private static final EventPredicate<HasMetadata> EVERY_EVENT = (before, after) -> true;
    /** Numbers the indexes of references, since controllers share informers and an index needs a name of its own. */
    private static final AtomicInteger REFERENCES = new AtomicInteger();

    private final Informer<T> informer;
    private final List<Source<?>> others = new ArrayList<>();
    private String name;
    private EventPredicate<T> predicate = (before, after) -> true;
    private int workers;
    private Duration ownWritesTimeout = Duration.ofSeconds(30);
    private Function<WorkQueueOptions, PriorityWorkQueue<ObjectKey>> newQueue = PriorityWorkQueue::create;
    private @Nullable Reconciler<T> reconciler;
    private @Nullable String finalizerName;
    private Reconciler<T> cleanUp = object -> Result.done();
    private Reconciler<T> whenTerminating = object -> Result.done();
    private @Nullable Reconciler<ObjectKey> whenGone;
    private @Nullable FailureHandler<? super T> whenFailed;
    private @Nullable Duration reconcileTimeout;

    ControllerBuilder(Informer<T> informer) {
        this.informer = informer;
        this.name = informer.type().kind().toLowerCase(Locale.ROOT);
    }

    /** Sets the name that labels the controller's logs, metrics and threads. The default is the kind in lower case. */
    public ControllerBuilder<T> name(String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("a controller's name must not be blank");
        }
        this.name = name;
        return this;
    }

    /**
     * Ignores events of the controller's own kind that {@code predicate} does not pass. Several must all pass. No filter
     * hides that an object with the controller's {@link #finalizer} is being deleted, or has lost it.
     */
    public ControllerBuilder<T> filter(EventPredicate<? super T> predicate) {
        this.predicate = this.predicate.and(requireNonNull(predicate, "predicate"));
        return this;
    }

    /**
     * Reconciles an object when a child that it controls is added, changed or deleted. While such a child does not fit
     * its class, the object gets a Warning Event instead.
     */
    public <C extends HasMetadata> ControllerBuilder<T> owns(Informer<C> children) {
        return owns(children, EVERY_EVENT);
    }

    /** Like {@link #owns(Informer)}, for the events that {@code predicate} passes. */
    public <C extends HasMetadata> ControllerBuilder<T> owns(
            Informer<C> children, EventPredicate<? super C> predicate) {
        return owns(children, predicate, child -> ownersOf(child, true));
    }

    /** Like {@link #owns(Informer)}, but reconciles every owner of a child, not only its controller. */
    public <C extends HasMetadata> ControllerBuilder<T> ownsJointly(Informer<C> children) {
        return owns(children, EVERY_EVENT, child -> ownersOf(child, false));
    }

    private <C extends HasMetadata> ControllerBuilder<T> owns(
            Informer<C> children, EventPredicate<? super C> predicate, Function<ObjectMeta, List<ObjectKey>> owners) {
        others.add(new Source<C>(children, predicate, child -> owners.apply(child.getMetadata()), owners, child -> {}));
        return this;
    }

    /**
     * Reconciles the objects that {@code keys} names when an object of another informer is added, changed or deleted.
     * For a change, it is asked about both the old and the new object. It should only read caches.
     */
    public <S extends HasMetadata> ControllerBuilder<T> watches(
            Informer<S> other, Function<? super S, ? extends Collection<ObjectKey>> keys) {
        return watches(other, keys, EVERY_EVENT);
    }

    /** Like {@link #watches(Informer, Function)}, for the events that {@code predicate} passes. */
    public <S extends HasMetadata> ControllerBuilder<T> watches(
            Informer<S> other,
            Function<? super S, ? extends Collection<ObjectKey>> keys,
            EventPredicate<? super S> predicate) {
        others.add(new Source<S>(other, predicate, keys, metadata -> List.of(), object -> {}));
        return this;
    }

    /**
     * Reconciles an object when the one that it refers to by name is added, changed or deleted.
     *
     * <pre>{@code .watchesReference(secrets, database -> database.getSpec().tlsSecretName())}</pre>
     *
     * @param name gives the name of an object in the same namespace, or of a cluster-scoped one, or null for none
     * @throws IllegalArgumentException if the other kind is namespaced and the controller's is not
     */
    public <S extends HasMetadata> ControllerBuilder<T> watchesReference(
            Informer<S> other, Function<? super T, @Nullable String> name) {
        requireNonNull(name, "name");
        if (other.type().namespaced() && !informer.type().namespaced()) {
            throw new IllegalArgumentException(informer.type().kind() + " has no namespace in which to find a "
                    + other.type().kind() + ": use watchesReferences, which takes a namespace with each name");
        }
        return watchesReferences(other, object -> {
            String found = name.apply(object);
            return found == null ? List.of() : List.of(new ObjectKey("", found));
        });
    }

    /**
     * Like {@link #watchesReference}, for any number of references, to any namespace. A key with no namespace stands for
     * the object's own. The namespace is ignored if the other kind is cluster-scoped.
     */
    public <S extends HasMetadata> ControllerBuilder<T> watchesReferences(
            Informer<S> other, Function<? super T, ? extends Collection<ObjectKey>> keys) {
        requireNonNull(keys, "keys");
        Index<T, ObjectKey> index = Index.ofMany(
                "references-" + REFERENCES.incrementAndGet() + " to " + other,
                object -> keys.apply(object).stream()
                        .map(key -> resolve(key, object, other.type()))
                        .toList());
        informer.addIndex(index);
        return watches(other, referred -> informer.keysByIndex(index, ObjectKey.of(referred)));
    }

    private static ObjectKey resolve(ObjectKey reference, HasMetadata from, ResourceType<?> to) {
        String namespace = reference.namespace().isEmpty() ? namespaceOf(from.getMetadata()) : reference.namespace();
        return new ObjectKey(to.namespaced() ? namespace : "", reference.name());
    }

    /** Sets how many objects may be reconciled at once. The default is the manager's, or else one. */
    public ControllerBuilder<T> workers(int workers) {
        this.workers = Arguments.positive("workers", workers);
        return this;
    }

    /** Sets how retries are spaced. By default an object's delay doubles from 5 ms to 1000 s. */
    public ControllerBuilder<T> rateLimiter(RateLimiter<? super ObjectKey> limiter) {
        requireNonNull(limiter, "limiter");
        this.newQueue = options -> PriorityWorkQueue.create(options, limiter);
        return this;
    }

    /** Sets how long an object's next reconcile waits for the caches to show its writes; 30 seconds by default. */
    public ControllerBuilder<T> ownWritesTimeout(Duration timeout) {
        this.ownWritesTimeout = Arguments.notNegative("ownWritesTimeout", timeout);
        return this;
    }

    /**
     * Interrupts a call of the reconciler, the clean-up, {@code whenTerminating} or {@code whenGone} that takes longer
     * than this. It then fails with a {@link java.util.concurrent.TimeoutException}, and is retried. Code that ignores
     * the interrupt keeps its worker until it returns. By default there is no limit.
     */
    public ControllerBuilder<T> reconcileTimeout(Duration timeout) {
        this.reconcileTimeout = Arguments.positive("reconcileTimeout", timeout);
        return this;
    }

    /**
     * Sets what is told when the reconciler, the clean-up or {@code whenTerminating} throws, usually to write a
     * condition with {@link Statuses#update}. It gets the object as that call left it. The failure is then logged and
     * retried as without it. It is not told of a conflict over a resourceVersion, or of a reconcile that a shutdown
     * cut short.
     */
    public ControllerBuilder<T> whenFailed(FailureHandler<? super T> hook) {
        this.whenFailed = requireNonNull(hook, "hook");
        return this;
    }

    /** Sets what is called for an object that exists and is not being deleted. */
    public ControllerBuilder<T> reconciler(Reconciler<T> reconciler) {
        this.reconciler = requireNonNull(reconciler, "reconciler");
        return this;
    }

    /**
     * Puts a finalizer on each object before it is first reconciled. Once the object is being deleted, {@code cleanUp}
     * is called, after a restart too, until it returns {@link Result#done()}; then the finalizer is taken off. It must
     * be idempotent. If the object no longer fits its class, it gets the last good copy with the current metadata.
     *
     * @param name a qualified name, such as {@code example.com/clean-up}
     */
    public ControllerBuilder<T> finalizer(String name, Reconciler<T> cleanUp) {
        if (finalizerName != null) {
            throw new IllegalStateException("a controller has one finalizer, so it cannot also have " + name);
        }
        // A finalizer that cannot work is refused here, and not only by build().
        this.finalizerName = new Finalizer<>(informer, name, cleanUp).name();
        this.cleanUp = cleanUp;
        return this;
    }

    /** Sets what is called for an object that is being deleted and lacks this controller's finalizer; by default nothing. */
    public ControllerBuilder<T> whenTerminating(Reconciler<T> reconciler) {
        this.whenTerminating = requireNonNull(reconciler, "reconciler");
        return this;
    }

    /**
     * Sets what is called for a key whose object does not exist; by default nothing. It suits state kept in memory. A
     * deletion that happens while the controller is down is missed, so anything lasting needs a {@link #finalizer}.
     * It is not called for an object that has only left the informer's selectors.
     */
    public ControllerBuilder<T> whenGone(Reconciler<ObjectKey> reconciler) {
        this.whenGone = requireNonNull(reconciler, "reconciler");
        return this;
    }

    /**
     * Returns the controller, not yet started.
     *
     * @throws IllegalStateException if there is no reconciler
     */
    public Controller build() {
        if (reconciler == null) {
            throw new IllegalStateException("controller " + name + " needs a reconciler");
        }
        TimeLimit limit = reconcileTimeout == null
                ? null
                : new TimeLimit(reconcileTimeout, informer.apiClient().clock());
        Finalizer<T> finalizer =
                finalizerName == null ? null : new Finalizer<>(informer, finalizerName, guarded(cleanUp, limit));
        List<Source<?>> sources = new ArrayList<>();
        Shard shard = new Shard();
        sources.add(shard.limit(new Source<T>(
                informer,
                finalizer == null ? predicate : finalizer.widen(predicate),
                object -> List.of(ObjectKey.of(object)),
                metadata -> List.of(new ObjectKey(namespaceOf(metadata), metadata.getName())),
                finalizer == null ? object -> {} : finalizer::leftCache)));
        sources.addAll(others);
        Lifecycle<T> lifecycle = new Lifecycle<>(
                new CacheView<>(informer),
                shard,
                List.copyOf(others),
                guarded(reconciler, limit),
                finalizer,
                guarded(whenTerminating, limit),
                whenGone == null || limit == null ? whenGone : limit.around(whenGone));
        return new Controller(
                new Controller.Plan(name, lifecycle, List.copyOf(sources), workers, ownWritesTimeout, limit, newQueue));
    }

    /** The hook is outside the time limit, so that it hears of a timeout too. */
    private Reconciler<T> guarded(Reconciler<T> call, @Nullable TimeLimit limit) {
        Reconciler<T> limited = limit == null ? call : limit.around(call);
        return whenFailed == null ? limited : new ErrorHook<>(limited, whenFailed);
    }

    /** The version is ignored: a reference may name any that the server has. */
    private List<ObjectKey> ownersOf(ObjectMeta child, boolean controllerOnly) {
        ResourceType<T> type = informer.type();
        String namespace = type.namespaced() ? namespaceOf(child) : "";
        if (type.namespaced() && namespace.isEmpty()) {
            return List.of();
        }
        return OwnerReferences.all(child).stream()
                .filter(owner -> !controllerOnly || OwnerReferences.controls(owner))
                .filter(owner -> type.kind().equals(owner.getKind()))
                .filter(owner -> type.group().equals(OwnerReferences.group(owner)))
                .map(owner -> new ObjectKey(namespace, owner.getName()))
                .toList();
    }

    private static String namespaceOf(ObjectMeta metadata) {
        return requireNonNullElse(metadata.getNamespace(), "");
    }
}
