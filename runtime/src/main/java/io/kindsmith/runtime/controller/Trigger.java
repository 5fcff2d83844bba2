package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.cache.EventHandler;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.cache.Registration;
import io.kindsmith.runtime.cache.internal.NamespaceHandler;
import io.kindsmith.runtime.cache.internal.SkipHandler;
import io.kindsmith.runtime.cache.internal.SkippedObject;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.internal.Answer;
import io.kindsmith.runtime.client.internal.Write;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one source's events into keys on the queue, and knows which of them are the controller's own doing. */
final class Trigger<S extends HasMetadata> implements EventHandler<S>, SkipHandler, NamespaceHandler {
    /** For objects that have not changed, so that a restart or a resync does not hold up real changes. */
    static final int LOW_PRIORITY = -100;

    private final Source<S> source;
    private final String server;
    private final Expectations expectations;
    private final NamespaceGate gate;
    private final StatusEchoes<S> echoes;

    Trigger(Source<S> source, Expectations expectations, NamespaceGate gate) {
        this.source = source;
        this.server = informer().apiClient().kubernetesClient().getMasterUrl().toString();
        this.expectations = expectations;
        this.gate = gate;
        this.echoes = new StatusEchoes<>(informer());
    }

    Informer<S> informer() {
        return source.informer();
    }

    Registration register() {
        return informer().addHandler(this);
    }

    @Override
    public void onAdd(S object, boolean initialList) {
        Set<ObjectKey> keys = new LinkedHashSet<>();
        if (source.predicate().onAdd(object)) {
            keys.addAll(source.keys().apply(object));
        }
        expectations.enqueue(informer(), ObjectKey.of(object), keys, initialList ? LOW_PRIORITY : 0);
    }

    @Override
    public void onUpdate(S oldObject, S newObject) {
        Set<ObjectKey> keys = new LinkedHashSet<>();
        if (source.predicate().onUpdate(oldObject, newObject)) {
            keys.addAll(source.keys().apply(newObject));
            keys.addAll(source.keys().apply(oldObject));
        }
        boolean unchanged = Objects.equals(ResourceVersions.of(oldObject), ResourceVersions.of(newObject));
        echoes.findWriter(oldObject, newObject, writer -> {
            writer.ifPresent(keys::remove);
            expectations.enqueue(informer(), ObjectKey.of(newObject), keys, unchanged ? LOW_PRIORITY : 0);
        });
    }

    @Override
    public void onDelete(S object, boolean tombstone) {
        echoes.forget(ObjectKey.of(object));
        source.onDelete().accept(object);
        Set<ObjectKey> keys = new LinkedHashSet<>();
        if (source.predicate().onDelete(object)) {
            keys.addAll(source.keys().apply(object));
        }
        expectations.enqueue(informer(), ObjectKey.of(object), keys, 0);
    }

    /** This is not a deletion, so it starts no reconcile. */
    @Override
    public void onNamespaceRemoved(S object) {
        ObjectKey key = ObjectKey.of(object);
        echoes.forget(key);
        expectations.enqueue(informer(), key, Set.of(), 0);
        gate.left(informer(), key);
    }

    @Override
    public void onNamespaceSynced(String namespace) {
        gate.reopen(namespace);
    }

    @Override
    public void onNamespaceLeft(String namespace) {
        gate.leftNamespace(informer(), namespace);
    }

    /** No predicate is asked: there is no object to show it, and a key that was paused must not miss the repair. */
    @Override
    public void onSkipChanged(ObjectKey key, @Nullable SkippedObject before, @Nullable SkippedObject after) {
        // A status write that is skipped never arrives as an update.
        echoes.forget(key);
        Set<ObjectKey> keys = new LinkedHashSet<>();
        if (before == null || after == null || hasVisibleChange(before, after)) {
            Stream.concat(Stream.ofNullable(before), Stream.ofNullable(after))
                    .forEach(version -> keys.addAll(source.dependentsOf(version)));
        }
        expectations.enqueue(informer(), key, keys, 0);
    }

    /**
     * A controller sees only the metadata and the problem of an unreadable object. A status write changes neither, so a
     * clean-up that makes one does not start itself again.
     */
    private static boolean hasVisibleChange(SkippedObject before, SkippedObject after) {
        return !before.problem().equals(after.problem())
                || !withoutVersion(before.metadata()).equals(withoutVersion(after.metadata()));
    }

    private static ObjectMeta withoutVersion(ObjectMeta metadata) {
        return metadata.toBuilder()
                .withResourceVersion(null)
                .withManagedFields(List.of())
                .build();
    }

    /** Sends a write made while reconciling {@code writer}, and takes note of it if this source will hear of it. */
    Answer observe(ObjectKey writer, Write write, Supplier<Answer> send) {
        boolean heard = !write.dryRun()
                && write.server().equals(server)
                && write.group().equals(informer().type().group())
                && write.plural().equals(informer().type().plural())
                && source.cache().watches(write.namespace());
        if (!heard) {
            return send.get();
        }
        Supplier<Answer> expected = () -> expectations.send(writer, informer(), write, send);
        return write.subresource().equals("status") ? echoes.send(writer, write, expected) : expected.get();
    }
}
