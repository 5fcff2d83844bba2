package io.kindsmith.runtime.cache;

import io.kindsmith.runtime.client.ObjectKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Rebuilds the cache from a handler's calls, and notes each call that could not have happened. */
final class Replay implements EventHandler<Widget> {
    private final Map<ObjectKey, Widget> objects = new HashMap<>();
    private final Map<ObjectKey, Long> newest = new HashMap<>();
    private final List<String> violations = new ArrayList<>();
    private int tombstones;

    /** Describes objects fully enough that equal maps mean equal contents. */
    static Map<ObjectKey, String> stateOf(Iterable<Widget> widgets) {
        Map<ObjectKey, String> state = new TreeMap<>();
        for (Widget widget : widgets) {
            Widget.Spec spec = widget.getSpec();
            String uid = widget.getMetadata().getUid();
            state.put(ObjectKey.of(widget), Recorder.describe(widget) + " " + uid + " " + spec.size + " " + spec.note);
        }
        return state;
    }

    @Override
    public synchronized void onAdd(Widget object, boolean initialList) {
        check(objects.put(ObjectKey.of(object), object) == null, "added twice", object);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // The old object is the very one that was delivered last.
    public synchronized void onUpdate(Widget oldObject, Widget newObject) {
        boolean follows = objects.put(ObjectKey.of(newObject), newObject) == oldObject;
        boolean sameUid =
                oldObject.getMetadata().getUid().equals(newObject.getMetadata().getUid());
        check(follows && sameUid, "updated from another object", newObject);
    }

    @Override
    public synchronized void onDelete(Widget object, boolean tombstone) {
        tombstones += tombstone ? 1 : 0;
        check(objects.remove(ObjectKey.of(object)) != null, "deleted while absent", object);
    }

    private void check(boolean possible, String otherwise, Widget object) {
        long version = Long.parseLong(object.getMetadata().getResourceVersion());
        if (!possible) {
            violations.add(Recorder.describe(object) + " " + otherwise);
        }
        if (newest.merge(ObjectKey.of(object), version, Math::max) > version) {
            violations.add(Recorder.describe(object) + " went backwards");
        }
    }

    synchronized Map<ObjectKey, String> state() {
        return stateOf(objects.values());
    }

    synchronized List<String> violations() {
        return List.copyOf(violations);
    }

    synchronized int tombstones() {
        return tombstones;
    }
}
