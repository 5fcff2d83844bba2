package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.internal.Answer;
import io.kindsmith.runtime.client.internal.Write;
import io.kindsmith.runtime.internal.json.JsonTrees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the updates, on one informer, that are nothing but the echo of a reconciler's own status write. When in
 * doubt it says that an update is somebody else's: a needless reconcile is cheap, and a missed one is not.
 */
final class StatusEchoes<S extends HasMetadata> {
    /** Stands for a field that is not there, which differs from one that is null. */
    private static final Object ABSENT = new Object();

    private record StatusWrite(ObjectKey writer, @Nullable Object sent) {}

    /** The status writes to one object whose echo is still to come. */
    private static final class Pending {
        final Map<String, StatusWrite> byVersion = new HashMap<>();
        /** Updates that came while a write was in flight, and so before its version was known. */
        final List<Runnable> deferred = new ArrayList<>();

        int inFlight;
    }

    private final Informer<S> informer;
    // Guarded by `this`.
    private final Map<ObjectKey, Pending> pending = new HashMap<>();

    StatusEchoes(Informer<S> informer) {
        this.informer = informer;
    }

    Answer send(ObjectKey writer, Write write, Supplier<Answer> send) {
        ObjectKey object = new ObjectKey(write.namespace(), write.name());
        Pending state = begin(object);
        try {
            Answer answer = send.get();
            String version = ResourceVersions.of(answer.metadata());
            Object sent = JsonTrees.parse(write.body());
            synchronized (this) {
                state.byVersion.putIfAbsent(version, new StatusWrite(writer, sent));
            }
            return answer;
        } finally {
            end(object, state).forEach(Runnable::run);
        }
    }

    /** Tells {@code then}, now or once the writes in flight have ended, whose status write this update is. */
    void findWriter(S before, S after, Consumer<Optional<ObjectKey>> then) {
        ObjectKey object = ObjectKey.of(after);
        String version = ResourceVersions.of(after);
        StatusWrite write = null;
        synchronized (this) {
            Pending state = pending.get(object);
            if (state != null && state.inFlight > 0) {
                state.deferred.add(() -> findWriter(before, after, then));
                return;
            }
            if (state != null) {
                write = state.byVersion.get(version);
                state.byVersion.keySet().removeIf(written -> ResourceVersions.reached(version, written));
                if (state.byVersion.isEmpty()) {
                    pending.remove(object);
                }
            }
        }
        then.accept(Optional.ofNullable(write)
                .filter(found -> isEcho(found.sent(), before, after))
                .map(StatusWrite::writer));
    }

    synchronized void forget(ObjectKey object) {
        Pending state = pending.get(object);
        if (state != null && state.inFlight == 0) {
            pending.remove(object);
        }
    }

    private synchronized Pending begin(ObjectKey object) {
        Pending state = pending.computeIfAbsent(object, key -> new Pending());
        state.inFlight++;
        return state;
    }

    private synchronized List<Runnable> end(ObjectKey object, Pending state) {
        if (--state.inFlight > 0) {
            return List.of();
        }
        if (state.byVersion.isEmpty() || informer.get(object).isEmpty()) {
            pending.remove(object);
        }
        List<Runnable> deferred = List.copyOf(state.deferred);
        state.deferred.clear();
        return deferred;
    }

    /**
     * Having the write's version is not enough. A relist can fold somebody else's change into the same update, and a
     * write that changed nothing is answered with the version of whoever wrote last.
     */
    private boolean isEcho(@Nullable Object sent, S before, S after) {
        if (ResourceVersions.of(before).equals(ResourceVersions.of(after))) {
            return false;
        }
        if (field(field(sent, "metadata"), "resourceVersion") instanceof String precondition
                && !precondition.isEmpty()) {
            return precondition.equals(ResourceVersions.of(before));
        }
        // Metadata does not show whose status an update brings.
        return !informer.type().isMetadataOnly()
                && explains(Collections.singletonMap("status", field(sent, "status")), content(before), content(after));
    }

    private @Nullable Object content(S object) {
        Object tree = Trees.of(informer, object);
        if (field(tree, "metadata") instanceof Map<?, ?> metadata) {
            metadata.remove("resourceVersion");
            metadata.remove("managedFields");
        }
        return tree;
    }

    /** Returns whether every difference between {@code before} and {@code after} is spelt out in {@code sent}. */
    private static boolean explains(@Nullable Object sent, @Nullable Object before, @Nullable Object after) {
        if (Objects.equals(after, before) || Objects.equals(after, sent) || (ABSENT.equals(after) && sent == null)) {
            return true;
        }
        if (after instanceof Map<?, ?> fields && sent instanceof Map) {
            Set<Object> names = new HashSet<>(fields.keySet());
            if (before instanceof Map<?, ?> earlier) {
                names.addAll(earlier.keySet());
            }
            // A stream would take several times the stack for each level of a deep object.
            for (Object name : names) {
                if (!explains(field(sent, name), field(before, name), field(after, name))) {
                    return false;
                }
            }
            return true;
        }
        return after instanceof List<?> items
                && items.size() >= items(before).size()
                && items.stream()
                        .allMatch(item ->
                                items(before).contains(item) || items(sent).contains(item));
    }

    private static @Nullable Object field(@Nullable Object tree, Object name) {
        return tree instanceof Map<?, ?> fields && fields.containsKey(name) ? fields.get(name) : ABSENT;
    }

    private static List<?> items(@Nullable Object tree) {
        return tree instanceof List<?> items ? items : Collections.emptyList();
    }
}
