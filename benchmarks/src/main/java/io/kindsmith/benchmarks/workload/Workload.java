package io.kindsmith.benchmarks.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.benchmarks.child.Checksum;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One list and the watch that follows it, made from a recording. The watch goes round the objects in a shuffled order,
 * and takes each to and fro between its two recorded versions under a new resourceVersion. If there are to be more
 * objects than were recorded, the rest are copies under other names.
 */
public final class Workload {
    private static final long FIRST_VERSION = 100_000_000;
    private static final byte[] EVENT_START = "{\"type\":\"MODIFIED\",\"object\":".getBytes(UTF_8);

    private final Recording recording;
    private final int objects;
    private final int events;
    private final boolean distinct;
    private final List<Integer> order;

    /** With {@code distinct}, no two fieldsV1 trees in the list and the watch are equal. */
    public Workload(Recording recording, int objects, int events, boolean distinct) {
        this.recording = recording;
        this.objects = objects;
        this.events = events;
        this.distinct = distinct;
        this.order = new ArrayList<>(IntStream.range(0, objects).boxed().toList());
        Collections.shuffle(order, Manifests.seeded(2));
    }

    public Workload resized(int newObjects, int newEvents) {
        return new Workload(recording, newObjects, newEvents, distinct);
    }

    public Kind kind() {
        return recording.kind();
    }

    public int objects() {
        return objects;
    }

    public int events() {
        return events;
    }

    public boolean distinct() {
        return distinct;
    }

    /** Returns the body of the answer to a list. */
    public byte[] list() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(atListVersion(recording.beforeItems));
        for (int object = 0; object < objects; object++) {
            if (object > 0) {
                out.write(',');
            }
            writeListed(out, object);
        }
        out.writeBytes(atListVersion(recording.afterItems));
        return out.toByteArray();
    }

    void writeEvent(ByteArrayOutputStream out, int event) {
        out.writeBytes(EVENT_START);
        writeChanged(out, event);
        out.write('}');
        out.write('\n');
    }

    /** Returns what a handler that hears of every object and every event adds up to. */
    public long checksum() {
        long sum = 0;
        for (int object = 0; object < objects; object++) {
            sum += Checksum.of(name(object), Long.toString(FIRST_VERSION + object));
        }
        for (int event = 0; event < events; event++) {
            sum += Checksum.of(name(order.get(event % objects)), Long.toString(versionOfEvent(event)));
        }
        return sum;
    }

    /** Returns the JSON that was sent under a resourceVersion. */
    byte[] sent(long resourceVersion) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int number = Math.toIntExact(resourceVersion - FIRST_VERSION);
        if (number < objects) {
            writeListed(out, number);
        } else {
            writeChanged(out, number - objects);
        }
        return out.toByteArray();
    }

    /** Returns whether no later event replaces the object that has this resourceVersion. */
    boolean isFinal(long resourceVersion) {
        int number = Math.toIntExact(resourceVersion - FIRST_VERSION);
        return number < objects ? order.indexOf(number) >= events : number >= events;
    }

    private void writeListed(ByteArrayOutputStream out, int object) {
        versions(object).listed().write(out, copy(object), FIRST_VERSION + object, distinct);
    }

    private void writeChanged(ByteArrayOutputStream out, int event) {
        int object = order.get(event % objects);
        Recording.Versions versions = versions(object);
        Template template = event / objects % 2 == 0 ? versions.changed() : versions.watched();
        template.write(out, copy(object), versionOfEvent(event), distinct);
    }

    private long versionOfEvent(int event) {
        return FIRST_VERSION + objects + event;
    }

    private byte[] atListVersion(String text) {
        return text.replaceAll("(?<=\"resourceVersion\":\")\\d+", Long.toString(versionOfEvent(-1)))
                .getBytes(UTF_8);
    }

    private String name(int object) {
        return Template.nameOfCopy(versions(object).name(), copy(object));
    }

    private Recording.Versions versions(int object) {
        return recording.objects.get(object % recording.objects.size());
    }

    private int copy(int object) {
        return object / recording.objects.size();
    }
}
