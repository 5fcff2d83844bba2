package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.client.DecodeException;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.WatchEvent;
import io.kindsmith.runtime.internal.FailureLog;
import io.kindsmith.runtime.internal.compact.Compactor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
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
        if (event.type() == WatchEvent.Type.DELETED) {
            fifo.add(new Delta.Delete<>(position, key, transform(key, event.object(), skipped -> {})));
            return;
        }
        T object = transform(key, event.object(), skipped -> fifo.add(new Delta.Skip<>(position, skipped)));
        if (object != null) {
            fifo.add(new Delta.Upsert<>(position, object));
        }
    }

    /** Takes an event whose object, which has this key, does not fit its class. */
    void misfit(Delta.Position position, ObjectKey key, DecodeException failure) {
        report(failure);
        if (failure.eventType().orElseThrow() == WatchEvent.Type.DELETED) {
            fifo.add(new Delta.Delete<>(position, key, null));
        } else {
            fifo.add(new Delta.Skip<>(position, skipped(key, failure)));
        }
    }

    private static Delta.Skipped skipped(ObjectKey key, DecodeException failure) {
        return new Delta.Skipped(key, failure.metadata(), String.valueOf(failure.getMessage()));
    }

    void report(DecodeException failure) {
        reporter.report(Reason.DECODE, "skipped", failure.key().orElse(null), failure);
    }

    Listing newListing() {
        return new Listing();
    }

    /** A list that is being read. Each item is transformed as it comes, or gives way to its cached instance. */
    final class Listing {
        private final List<T> objects = new ArrayList<>();
        private final List<Delta.Skipped> skipped = new ArrayList<>();

        void add(T listed) {
            ObjectKey key = ObjectKey.of(listed);
            T cached = indexer.get(key);
            T object = cached != null && sameVersion(cached, listed) ? cached : transform(key, listed, skipped::add);
            if (object != null) {
                objects.add(object);
            }
        }

        void misfit(DecodeException failure) {
            report(failure);
            failure.key().ifPresent(key -> skipped.add(skipped(key, failure)));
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

    /** If the transform fails, tells {@code onFailure} and returns null. The fields that identify a version are kept. */
    private @Nullable T transform(ObjectKey key, T object, Consumer<Delta.Skipped> onFailure) {
        ObjectMeta original = object.getMetadata();
        String namespace = original.getNamespace();
        String uid = original.getUid();
        String resourceVersion = original.getResourceVersion();
        Consumer<ObjectMeta> restore = metadata -> {
            metadata.setNamespace(namespace);
            metadata.setName(key.name());
            metadata.setUid(uid);
            metadata.setResourceVersion(resourceVersion);
        };
        try {
            T result = type.javaType().cast(Objects.requireNonNull(transform.apply(object), "it returned null"));
            if (result.getMetadata() == null) {
                result.setMetadata(new ObjectMeta());
            }
            restore.accept(result.getMetadata());
            Compactor.compact(result);
            return result;
        } catch (Throwable e) {
            reporter.report(Reason.TRANSFORM, "skipped, because the transform failed", key, e);
            restore.accept(original);
            onFailure.accept(
                    new Delta.Skipped(key, original, key + " failed in the transform" + FailureLog.describe(e)));
            return null;
        }
    }
}
