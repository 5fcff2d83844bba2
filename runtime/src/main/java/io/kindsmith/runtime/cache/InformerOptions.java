package io.kindsmith.runtime.cache;

import static io.kindsmith.runtime.internal.Arguments.notNegative;
import static io.kindsmith.runtime.internal.Arguments.positive;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.client.FieldSelector;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.internal.OptionValues;
import io.kindsmith.runtime.metrics.Metrics;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The settings of an {@link InformerFactory}. Immutable: each method returns a changed copy. A setting for one kind
 * takes the place of the general one, whichever was given first. A kind and its
 * {@linkplain ResourceType#metadataOnly() metadata} count as two kinds.
 */
public final class InformerOptions {
    /** Shorter watches would cost the server more than they spread its load. */
    private static final Duration SHORTEST_WATCH_TIMEOUT = Duration.ofMinutes(5);

    private static final InformerOptions DEFAULTS = new InformerOptions(new Values());

    /** A setting with a general value, and exceptions to it. */
    private record PerKind<K, V>(V general, Map<K, V> exceptions) {
        PerKind<K, V> with(V value) {
            return new PerKind<>(value, exceptions);
        }

        PerKind<K, V> with(K kind, V value) {
            Map<K, V> changed = new HashMap<>(exceptions);
            changed.put(kind, value);
            return new PerKind<>(general, Map.copyOf(changed));
        }

        V get(K kind) {
            return exceptions.getOrDefault(kind, general);
        }
    }

    private record Typed(GroupVersionResource resource, Class<?> javaType) {
        static Typed of(ResourceType<?> type) {
            return new Typed(GroupVersionResource.of(type), type.javaType());
        }
    }

    private static final class Values extends OptionValues<Values> {
        // At most one of these three is set.
        List<String> namespaces = List.of();

        @Nullable
        NamespaceSet namespaceSet;

        @Nullable
        Selector namespaceSelector;

        @Nullable
        String classLabel;

        PerKind<GroupVersionResource, Duration> resyncPeriod = new PerKind<>(Duration.ofHours(10), Map.of());
        PerKind<GroupVersionResource, Selector> labelSelector = new PerKind<>(Selector.everything(), Map.of());
        PerKind<GroupVersionResource, FieldSelector> fieldSelector =
                new PerKind<>(FieldSelector.everything(), Map.of());
        PerKind<Typed, UnaryOperator<HasMetadata>> transform = new PerKind<>(UnaryOperator.identity(), Map.of());
        Consumer<? super InformerException> errorHandler = error -> {};
        /** A healthy server sends a bookmark each minute. */
        Duration idleTimeout = Duration.ofSeconds(90);

        Duration minWatchTimeout = SHORTEST_WATCH_TIMEOUT;
        Duration rewatchAfterInternalError = Duration.ZERO;
        int pageSize;
        Metrics metrics = Metrics.none();

        @Nullable
        ThreadFactory threadFactory;

        @Nullable
        Boolean mutationDetector;

        DoubleSupplier random = () -> ThreadLocalRandom.current().nextDouble();
    }

    private final Values values;

    private InformerOptions(Values values) {
        this.values = values;
    }

    /** Returns the defaults: all namespaces, no selector, no transform, and a resync every 10 hours. */
    public static InformerOptions defaults() {
        return DEFAULTS;
    }

    private InformerOptions with(Consumer<Values> change) {
        return new InformerOptions(values.with(change));
    }

    /** Watches only these namespaces; see {@link #namespaces(Collection)}. */
    public InformerOptions namespaces(String... namespaces) {
        return namespaces(List.of(namespaces));
    }

    /**
     * Watches only these namespaces, or all if none is given. Each has its own watch, so no cluster-wide permission is
     * needed, and they share one cache. Cluster-scoped kinds ignore this.
     */
    public InformerOptions namespaces(Collection<String> namespaces) {
        return namespaces(
                namespaces.stream().map(NamespaceSet::checkName).distinct().toList(), null, null);
    }

    /**
     * Watches the namespaces that {@code set} has at any time, and none while it is empty. A namespace that is forbidden
     * is tried again and again, and holds up no other. This takes the place of any other choice of namespaces.
     */
    public InformerOptions namespaces(NamespaceSet set) {
        return namespaces(List.of(), Objects.requireNonNull(set, "set"), null);
    }

    /**
     * Watches the namespaces whose labels match at any time, as {@link #namespaces(NamespaceSet)} does. One that is being
     * deleted is followed until it is gone. This needs permission to list and watch {@code namespaces}.
     */
    public InformerOptions namespaceSelector(Selector selector) {
        return namespaces(List.of(), null, Objects.requireNonNull(selector, "selector"));
    }

    private InformerOptions namespaces(List<String> fixed, @Nullable NamespaceSet set, @Nullable Selector selector) {
        return with(v -> {
            v.namespaces = fixed;
            v.namespaceSet = set;
            v.namespaceSelector = selector;
        });
    }

    /** Sets how often handlers get {@code onUpdate(x, x)} for each cached object; zero turns resync off. */
    public InformerOptions resyncPeriod(Duration period) {
        return with(v -> v.resyncPeriod = v.resyncPeriod.with(notNegative("resyncPeriod", period)));
    }

    /** Sets the resync period of one kind. */
    public InformerOptions resyncPeriod(ResourceType<?> type, Duration period) {
        return with(v -> v.resyncPeriod =
                v.resyncPeriod.with(GroupVersionResource.of(type), notNegative("resyncPeriod", period)));
    }

    /** Caches only objects whose labels match. One that stops matching arrives as a delete. */
    public InformerOptions labelSelector(Selector selector) {
        return with(v -> v.labelSelector = v.labelSelector.with(Objects.requireNonNull(selector, "selector")));
    }

    /** Sets the label selector of one kind. */
    public InformerOptions labelSelector(ResourceType<?> type, Selector selector) {
        return with(v -> v.labelSelector = v.labelSelector.with(GroupVersionResource.of(type), selector));
    }

    /** Caches only objects whose fields match. Every kind supports {@code metadata.name}; few support others. */
    public InformerOptions fieldSelector(FieldSelector selector) {
        return with(v -> v.fieldSelector = v.fieldSelector.with(Objects.requireNonNull(selector, "selector")));
    }

    /** Sets the field selector of one kind. */
    public InformerOptions fieldSelector(ResourceType<?> type, FieldSelector selector) {
        return with(v -> v.fieldSelector = v.fieldSelector.with(GroupVersionResource.of(type), selector));
    }

    /**
     * Passes each version of each object through {@code transform} before it is cached, usually to save memory. It may
     * change its argument, and returns an object of the same class. The name, namespace, UID and resourceVersion are
     * kept whatever it does. If it throws, that is reported and the version is skipped.
     */
    public InformerOptions transform(UnaryOperator<HasMetadata> transform) {
        return with(v -> v.transform = v.transform.with(Objects.requireNonNull(transform, "transform")));
    }

    /** Sets the transform of one kind. */
    public <T extends HasMetadata> InformerOptions transform(ResourceType<T> type, UnaryOperator<T> transform) {
        Objects.requireNonNull(transform, "transform");
        UnaryOperator<HasMetadata> untyped =
                object -> transform.apply(type.javaType().cast(object));
        return with(v -> v.transform = v.transform.with(Typed.of(type), untyped));
    }

    /**
     * Tells {@code handler} of every failure, besides logging it. It is called on the thread that failed, on several at
     * once perhaps, and should be quick. It cannot stop the retries.
     */
    public InformerOptions errorHandler(Consumer<? super InformerException> handler) {
        return with(v -> v.errorHandler = Objects.requireNonNull(handler, "handler"));
    }

    /** Sets how long a list or watch may be silent before it is retried on a new connection; 90 seconds by default. */
    public InformerOptions idleTimeout(Duration timeout) {
        return with(v -> v.idleTimeout = positive("idleTimeout", timeout));
    }

    /** Has the server end each watch after a random time between this and twice this. Under 5 minutes is ignored. */
    public InformerOptions minWatchTimeout(Duration timeout) {
        return with(v ->
                v.minWatchTimeout = timeout.compareTo(SHORTEST_WATCH_TIMEOUT) < 0 ? SHORTEST_WATCH_TIMEOUT : timeout);
    }

    /** For this long after a watch first ends with an internal error (500), watches again instead of listing. */
    public InformerOptions rewatchAfterInternalError(Duration period) {
        return with(v -> v.rewatchAfterInternalError = notNegative("rewatchAfterInternalError", period));
    }

    /** Asks for every list in pages of this size. By default it is 500, and a relist that can be is not paged. */
    public InformerOptions pageSize(int size) {
        return with(v -> v.pageSize = positive("pageSize", size));
    }

    /** Sends the informers' measurements to {@code metrics}. */
    public InformerOptions metrics(Metrics metrics) {
        return with(v -> v.metrics = Objects.requireNonNull(metrics, "metrics"));
    }

    /** Takes all the factory's threads from {@code factory}. By default they are daemon threads. */
    public InformerOptions threadFactory(ThreadFactory factory) {
        return with(v -> v.threadFactory = Objects.requireNonNull(factory, "factory"));
    }

    /**
     * Checks every second, and at close, that nobody has changed a cached object. Once one has, reading that cache and
     * closing the factory throw. It is slow, and meant for tests. By default it is on only if the system property
     * {@code kindsmith.cache.mutationDetector} is {@code true}.
     */
    public InformerOptions mutationDetector(boolean on) {
        return with(v -> v.mutationDetector = on);
    }

    /** Sets the source of jitter, which gives values in [0, 1). */
    InformerOptions random(DoubleSupplier random) {
        return with(v -> v.random = random);
    }

    /** Returns the options of the factory's own informer of Namespaces, to which the user's selectors must not apply. */
    InformerOptions forNamespaceSelector() {
        return with(v -> {
            v.labelSelector = DEFAULTS.values.labelSelector;
            v.fieldSelector = DEFAULTS.values.fieldSelector;
            v.transform = DEFAULTS.values.transform;
            v.resyncPeriod = new PerKind<>(Duration.ZERO, Map.of());
            v.classLabel = "namespaceSelector";
        });
    }

    /** Returns what tells an informer's metrics from those of another for the same resource. */
    String classLabelFor(ResourceType<?> type) {
        return Objects.requireNonNullElse(values.classLabel, type.javaType().getName());
    }

    @Nullable
    NamespaceSet namespaceSet() {
        return values.namespaceSet;
    }

    @Nullable
    Selector namespaceSelector() {
        return values.namespaceSelector;
    }

    /** Returns the namespaces of an informer that follows no set; the empty one means all. */
    List<String> namespacesFor(ResourceType<?> type) {
        return type.namespaced() && !values.namespaces.isEmpty() ? values.namespaces : List.of("");
    }

    Duration resyncPeriodFor(ResourceType<?> type) {
        return values.resyncPeriod.get(GroupVersionResource.of(type));
    }

    Selector labelSelectorFor(ResourceType<?> type) {
        return values.labelSelector.get(GroupVersionResource.of(type));
    }

    FieldSelector fieldSelectorFor(ResourceType<?> type) {
        return values.fieldSelector.get(GroupVersionResource.of(type));
    }

    UnaryOperator<HasMetadata> transformFor(ResourceType<?> type) {
        return values.transform.get(Typed.of(type));
    }

    Consumer<? super InformerException> errorHandler() {
        return values.errorHandler;
    }

    Duration idleTimeout() {
        return values.idleTimeout;
    }

    Duration minWatchTimeout() {
        return values.minWatchTimeout;
    }

    Duration rewatchAfterInternalError() {
        return values.rewatchAfterInternalError;
    }

    /** Returns zero unless one was set. */
    int pageSize() {
        return values.pageSize;
    }

    Metrics metrics() {
        return values.metrics;
    }

    @Nullable
    ThreadFactory threadFactory() {
        return values.threadFactory;
    }

    boolean mutationDetector() {
        Boolean set = values.mutationDetector;
        return set == null ? Boolean.getBoolean("kindsmith.cache.mutationDetector") : set;
    }

    DoubleSupplier random() {
        return values.random;
    }
}
