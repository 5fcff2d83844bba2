package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.Verb;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds one informer for each kind, and starts and stops them. Thread-safe.
 *
 * <p>Descriptors that agree on group, version, resource and Java class get the same informer, so the {@code Informers}
 * of several generated jars can share a factory and its watches. Two Java classes for one kind get a watch each,
 * because converting one class to the other would lose the fields that it lacks. A kind's
 * {@linkplain ResourceType#metadataOnly() metadata} has an informer of its own too.
 */
public final class InformerFactory implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(InformerFactory.class);

    private record Key(GroupVersionResource resource, Class<?> javaType) {}

    private record ViewKey(Informer<?> informer, Class<?> viewType) {}

    private final FactoryServices services;
    private final @Nullable SelectedNamespaces selected;

    // The lock covers the fields below.
    private final Object lock = new Object();
    private final Map<Key, Informer<?>> informers = new LinkedHashMap<>();
    private final Map<ViewKey, Informer<?>> views = new HashMap<>();
    private volatile boolean started;
    private volatile boolean closed;

    private InformerFactory(FactoryServices services) {
        Selector selector = services.options().namespaceSelector();
        this.services = services;
        this.selected = selector == null ? null : SelectedNamespaces.create(selector, services);
    }

    /** Returns a factory that watches all namespaces. */
    public static InformerFactory create(ApiClient client) {
        return create(client, InformerOptions.defaults());
    }

    /** Returns a factory with these options. It starts no thread and sends no request before {@link #start()}. */
    public static InformerFactory create(ApiClient client, InformerOptions options) {
        return new InformerFactory(FactoryServices.of(
                Objects.requireNonNull(client, "client"), Objects.requireNonNull(options, "options")));
    }

    /** Returns the client that the informers use. */
    public ApiClient apiClient() {
        return services.client();
    }

    /**
     * Returns the kind's informer, the same one each time. A new one runs from the next {@link #start()}.
     *
     * @throws IllegalArgumentException if the kind cannot be both listed and watched
     */
    @SuppressWarnings("unchecked") // The key holds T's class.
    public <T extends HasMetadata> Informer<T> informer(ResourceType<T> type) {
        synchronized (lock) {
            return (Informer<T>) informers.computeIfAbsent(
                    new Key(GroupVersionResource.of(type), type.javaType()), key -> newInformer(type));
        }
    }

    private <T extends HasMetadata> Informer<T> newInformer(ResourceType<T> type) {
        GroupVersionResource resource = GroupVersionResource.of(type);
        if (!type.supports(Verb.LIST) || !type.supports(Verb.WATCH)) {
            throw new IllegalArgumentException(resource + " needs the verbs list and watch to have an informer");
        }
        for (Key other : informers.keySet()) {
            if (other.resource.equals(resource)) {
                log.warn(
                        "{} is watched once as {} and again as {}; use one class to share the watch",
                        resource,
                        other.javaType.getName(),
                        type.javaType().getName());
            }
        }
        NamespaceSet namespaces = selected == null ? services.options().namespaceSet() : selected.set();
        SharedInformer<T> shared = new SharedInformer<>(type, services, type.namespaced() ? namespaces : null, started);
        if (closed) {
            shared.stop();
        }
        return new Informer<>(shared);
    }

    /** For generated code: returns the kind's informer as a subclass, made by {@code view} the first time. */
    public <T extends HasMetadata, I extends Informer<T>> I informer(
            ResourceType<T> type, Class<I> viewType, Function<Informer<T>, I> view) {
        synchronized (lock) {
            Informer<T> informer = informer(type);
            return viewType.cast(views.computeIfAbsent(new ViewKey(informer, viewType), key -> view.apply(informer)));
        }
    }

    /**
     * Looks up an informer that has been asked for by its type; the first, if two classes share the resource. A
     * generated {@code Informers} has {@code forResource}, which finds any of its kinds. Metadata-only informers are not
     * found.
     *
     * @param group empty for the core group
     * @param resource the plural, such as {@code deployments}
     * @throws IllegalArgumentException if there is none
     */
    public Informer<?> informer(String group, String version, String resource) {
        GroupVersionResource wanted = new GroupVersionResource(group, version, resource, false);
        List<Informer<?>> all = informers();
        return all.stream()
                .filter(informer -> GroupVersionResource.of(informer.type()).equals(wanted))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no informer for " + wanted + "; there are " + all));
    }

    /**
     * Returns the informers asked for so far, started or not, in that order. With a
     * {@linkplain InformerOptions#namespaceSelector namespace selector}, the factory's own informer of Namespaces is first.
     */
    public List<Informer<?>> informers() {
        synchronized (lock) {
            return Stream.concat(
                            Stream.ofNullable(selected).map(SelectedNamespaces::informer), informers.values().stream())
                    .toList();
        }
    }

    /** Starts the informers that are not running yet, without waiting for them. Does nothing after close. */
    public void start() {
        if (!closed) {
            started = true;
            informers().forEach(informer -> informer.shared().start());
        }
    }

    /**
     * Waits until every started informer has its first list in the cache, and logs those that do not. The wait also
     * ends when the factory is closed or the thread is interrupted, whose flag then stays set.
     */
    public SyncReport waitForCacheSync(Duration timeout) {
        List<Informer<?>> running = informers().stream()
                .filter(informer -> informer.shared().wasStarted())
                .toList();
        if (running.isEmpty() && !closed && !informers().isEmpty()) {
            log.warn("Not waiting for {}, because start() has not been called", informers());
        }
        services.progress().await(() -> closed || running.stream().allMatch(Informer::hasSynced), timeout);
        SyncReport report = new SyncReport(running);
        if (!report.allSynced()) {
            log.warn("{}", report);
        }
        return report;
    }

    /**
     * Stops the informers for good, discards undelivered events, and waits for their threads to end. A handler call
     * that is still running after 30 seconds is interrupted. Called from a handler, it does not wait. The caches stay
     * readable. May be repeated.
     *
     * @throws InformerException if the mutation detector is on and a cached object was changed
     */
    @Override
    public void close() {
        closed = true;
        List<Informer<?>> all = informers();
        all.forEach(informer -> informer.shared().stop());
        services.ticker().close();
        services.dispatcher().close();
        services.progress().signal();
        services.threads().join();
        all.forEach(informer -> informer.shared().checkForMutations());
    }
}
