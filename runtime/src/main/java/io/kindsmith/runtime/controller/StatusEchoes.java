package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.internal.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Recognises the updates, on one informer, that are nothing but the echo of a reconciler's own status write. When in
 * doubt it says that an update is somebody else's: a needless reconcile is cheap, and a missed one is not.
 */
final class StatusEchoes<S extends HasMetadata> {
    private record StatusWrite(ObjectKey writer, JsonNode sent) {}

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

    byte[] send(ObjectKey writer, Write write, Supplier<byte[]> send) {
        ObjectKey object = new ObjectKey(write.namespace(), write.name());
        Pending state = begin(object);
        try {
            byte[] answer = send.get();
            String version = ResourceVersions.of(JsonMapper.shared().readTree(answer));
            JsonNode sent = JsonMapper.shared().readTree(write.body());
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
    private boolean isEcho(JsonNode sent, S before, S after) {
        if (ResourceVersions.of(before).equals(ResourceVersions.of(after))) {
            return false;
        }
        String precondition = ResourceVersions.of(sent);
        if (!precondition.isEmpty()) {
            return precondition.equals(ResourceVersions.of(before));
        }
        JsonNode status = JsonMapper.shared().createObjectNode().set("status", sent.path("status"));
        return explains(status, content(before), content(after));
    }

    private JsonNode content(S object) {
        String json = informer.apiClient()
                .kubernetesClient()
                .getKubernetesSerialization()
                .asJson(object);
        JsonNode tree = JsonMapper.shared().readTree(json);
        if (tree.path("metadata") instanceof ObjectNode metadata) {
            metadata.remove(List.of("resourceVersion", "managedFields"));
        }
        return tree;
    }

    /** Returns whether every difference between {@code before} and {@code after} is spelt out in {@code sent}. */
    private static boolean explains(JsonNode sent, JsonNode before, JsonNode after) {
        if (after.equals(before) || after.equals(sent) || (after.isMissingNode() && sent.isNull())) {
            return true;
        }
        if (after.isObject() && sent.isObject()) {
            return Stream.concat(before.propertyNames().stream(), after.propertyNames().stream())
                    .allMatch(name -> explains(sent.path(name), before.path(name), after.path(name)));
        }
        return after.isArray()
                && after.size() >= before.size()
                && after.valueStream().allMatch(item -> contains(before, item) || contains(sent, item));
    }

    private static boolean contains(JsonNode array, JsonNode item) {
        return array.valueStream().anyMatch(item::equals);
    }
}
