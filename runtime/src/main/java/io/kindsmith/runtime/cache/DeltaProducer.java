package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.client.DecodeException;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.WatchEvent;
import io.kindsmith.runtime.internal.Compactor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns what a reflector reads into deltas: it runs the transform, and reports the objects that must be skipped. */
final class DeltaProducer<T extends HasMetadata> {
    private final ResourceType<T> type;
    private final UnaryOperator<HasMetadata> transform;
    private final Indexer<T> indexer;
    private final DeltaFifo<T> fifo;
    private final Reporter reporter;

    DeltaProducer(
            ResourceType<T> type,
            UnaryOperator<HasMetadata> transform,
            Indexer<T> indexer,
            DeltaFifo<T> fifo,
            Reporter reporter) {
        this.type = type;
        this.transform = transform;
        this.indexer = indexer;
        this.fifo = fifo;
        this.reporter = reporter;
    }

    void event(Delta.Position position, WatchEvent<T> event) {
        if (event.type() == WatchEvent.Type.BOOKMARK) {
            fifo.add(new Delta.Bookmark<>(position));
            return;
        }
        ObjectKey key = ObjectKey.of(event.object());
        String uid = event.object().getMetadata().getUid();
        T object = transform(key, event.object());
        if (event.type() == WatchEvent.Type.DELETED) {
            fifo.add(new Delta.Delete<>(position, key, object));
        } else if (object == null) {
            fifo.add(new Delta.Skip<>(position, new Delta.Skipped(key, uid)));
        } else {
            fifo.add(new Delta.Upsert<>(position, object));
        }
    }

    /** Takes an event whose object, which has this key, does not fit its class. */
    void misfit(Delta.Position position, ObjectKey key, DecodeException failure) {
        report(failure);
        if (failure.eventType().orElseThrow() == WatchEvent.Type.DELETED) {
            fifo.add(new Delta.Delete<>(position, key, null));
        } else {
            fifo.add(new Delta.Skip<>(
                    position, new Delta.Skipped(key, failure.uid().orElse(null))));
        }
    }

    void report(DecodeException failure) {
        reporter.report(Reason.DECODE, "skipped", failure.key().orElse(null), failure);
    }

    Listing newListing() {
        return new Listing();
    }

    /** A list that is being read. Pages are transformed as they come, so that only one is ever held at full size. */
    final class Listing {
        private final List<T> objects = new ArrayList<>();
        private final List<Delta.Skipped> skipped = new ArrayList<>();

        void add(T listed) {
            ObjectKey key = ObjectKey.of(listed);
            String uid = listed.getMetadata().getUid();
            T cached = indexer.get(key);
            T object = cached != null && sameVersion(cached, listed) ? cached : transform(key, listed);
            if (object == null) {
                skipped.add(new Delta.Skipped(key, uid));
            } else {
                objects.add(object);
            }
        }

        void misfit(DecodeException failure) {
            report(failure);
            failure.key()
                    .ifPresent(key ->
                            skipped.add(new Delta.Skipped(key, failure.uid().orElse(null))));
        }

        void complete(Delta.Position position) {
            fifo.add(new Delta.Replace<>(position, objects, skipped));
        }
    }

    private static boolean sameVersion(HasMetadata a, HasMetadata b) {
        String version = a.getMetadata().getResourceVersion();
        return version != null
                && version.equals(b.getMetadata().getResourceVersion())
                && Objects.equals(a.getMetadata().getUid(), b.getMetadata().getUid());
    }

    /** Returns null if the transform fails. The fields that the cache relies on are put back afterwards. */
    private @Nullable T transform(ObjectKey key, T object) {
        String namespace = object.getMetadata().getNamespace();
        String uid = object.getMetadata().getUid();
        String resourceVersion = object.getMetadata().getResourceVersion();
        try {
            T result = type.javaType().cast(Objects.requireNonNull(transform.apply(object), "it returned null"));
            if (result.getMetadata() == null) {
                result.setMetadata(new ObjectMeta());
            }
            ObjectMeta metadata = result.getMetadata();
            metadata.setNamespace(namespace);
            metadata.setName(key.name());
            metadata.setUid(uid);
            metadata.setResourceVersion(resourceVersion);
            Compactor.compact(result);
            return result;
        } catch (Throwable e) {
            reporter.report(Reason.TRANSFORM, "skipped, because the transform failed", key, e);
            return null;
        }
    }
}
