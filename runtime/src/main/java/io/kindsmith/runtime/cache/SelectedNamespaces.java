package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PartialObjectMetadata;
import io.kindsmith.runtime.cache.internal.NamespaceHandler;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a {@link NamespaceSet} equal to the Namespaces that match a label selector.
 *
 * <p>It watches them all and matches here. A server that selects reports a lost label as a delete, and a namespace that
 * is being deleted must be followed to its end, whatever its labels, or its objects would keep their finalizers.
 */
final class SelectedNamespaces implements EventHandler<PartialObjectMetadata>, NamespaceHandler {
    private static final Logger log = LoggerFactory.getLogger(InformerFactory.class);
    private static final ResourceType<PartialObjectMetadata> NAMESPACES =
            ResourceType.of(Namespace.class).metadataOnly();

    /** The deletes of a namespace's last objects come on other watches, and may come later than its own. */
    static final Duration LINGER = Duration.ofSeconds(10);

    private record Source(String server, Selector selector) {}

    private final Selector selector;
    private final FactoryServices services;
    private final NamespaceSet selected;
    private final Informer<PartialObjectMetadata> informer;

    // Guarded by `this`.
    private final Map<String, Long> deletedAt = new HashMap<>();
    private boolean ticking;

    private SelectedNamespaces(Selector selector, FactoryServices services) {
        this.selector = selector;
        this.services = services;
        this.selected = NamespaceSet.filledBy(
                new Source(services.client().kubernetesClient().getMasterUrl().toString(), selector));
        InformerOptions options = services.options().forNamespaceSelector().transform(SelectedNamespaces::trim);
        this.informer = new Informer<>(new SharedInformer<>(NAMESPACES, services.with(options), null, false));
    }

    static SelectedNamespaces create(Selector selector, FactoryServices services) {
        SelectedNamespaces namespaces = new SelectedNamespaces(selector, services);
        namespaces.informer.addHandler(namespaces);
        return namespaces;
    }

    private static HasMetadata trim(HasMetadata namespace) {
        ObjectMeta needed = new ObjectMeta();
        needed.setLabels(namespace.getMetadata().getLabels());
        needed.setDeletionTimestamp(namespace.getMetadata().getDeletionTimestamp());
        namespace.setMetadata(needed);
        return namespace;
    }

    NamespaceSet set() {
        return selected;
    }

    Informer<?> informer() {
        return informer;
    }

    @Override
    public synchronized void onAdd(PartialObjectMetadata namespace, boolean initialList) {
        deletedAt.remove(name(namespace));
        follow(name(namespace), selector.matches(namespace));
    }

    @Override
    public synchronized void onUpdate(PartialObjectMetadata before, PartialObjectMetadata namespace) {
        boolean matches = selector.matches(namespace);
        if (matches || namespace.getMetadata().getDeletionTimestamp() == null) {
            follow(name(namespace), matches);
        }
    }

    @Override
    public synchronized void onDelete(PartialObjectMetadata namespace, boolean tombstone) {
        if (selected.contains(name(namespace))) {
            deletedAt.put(name(namespace), services.clock().nanoTime());
            if (!ticking) {
                services.ticker().every(LINGER, this::leaveDeleted);
                ticking = true;
            }
        }
    }

    @Override
    public void onNamespaceSynced(String all) {
        selected.markComplete();
    }

    private synchronized void leaveDeleted(long now) {
        Map.copyOf(deletedAt).forEach((name, time) -> {
            if (now - time >= LINGER.toNanos()) {
                deletedAt.remove(name);
                follow(name, false);
            }
        });
    }

    private void follow(String name, boolean wanted) {
        if (wanted ? selected.add(name) : selected.remove(name)) {
            log.info("{} namespace {}", wanted ? "Watching" : "No longer watching", name);
        }
    }

    private static String name(HasMetadata namespace) {
        return namespace.getMetadata().getName();
    }
}
