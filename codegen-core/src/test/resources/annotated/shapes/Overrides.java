package com.acme.shapes;

import static io.kindsmith.codegen.internal.emit.copy.ObjectGraphs.assertDeepCopy;
import static org.assertj.core.api.Assertions.*;

import com.acme.DeepCopy;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.GenClient;
import io.kindsmith.runtime.copy.*;
import java.util.*;

@SuppressWarnings("serial")
public class Overrides {
    @GenClient @Group("shapes.example.com") @Version("v1")
    public static class Special extends CustomResource<Spec, Void> implements DeepCopyable<Special> {
        @Override public Special deepCopy() { return DeepCopy.of(this); }
    }

    public static class Spec {
        public List<Marked> marked;
        public List<Listed> listed;
        public java.time.Clock clock;
        @Immutable public Comparator<String> order;
        public Handle handle;
        public Slot<String> slot;
        public SelfCopying selfCopying;
        public java.nio.ByteBuffer buffer;
        public transient Listed cache;
        public transient Notes notes;
        public transient Thread worker;
        private transient int hash;
    }

    @Immutable public interface Marked {}

    static class MarkedImpl implements Marked { private int hidden; }

    public static class Listed { private int hidden; }

    public static class Notes { public List<String> lines = new ArrayList<>(); }

    public static class Handle {
        private final List<String> state;

        Handle(List<String> state) { this.state = state; }

        @CopyMethod public static Handle copy(Handle source) { return new Handle(new ArrayList<>(source.state)); }
    }

    static class SubHandle extends Handle { SubHandle() { super(List.of()); } }

    public static class Slot<T> { private T value; }

    public static class SelfCopying implements DeepCopyable<SelfCopying> {
        private int[] state = {1};

        @Override
        public SelfCopying deepCopy() {
            SelfCopying copy = new SelfCopying();
            copy.state = state.clone();
            return copy;
        }
    }

    @CopyMethod
    public static <T> Slot<T> slot(Slot<T> source) {
        Slot<T> copy = new Slot<>();
        copy.value = DeepCopy.of(source.value);
        return copy;
    }

    public static java.nio.ByteBuffer buffer(java.nio.ByteBuffer source) {
        return java.nio.ByteBuffer.wrap(source.array().clone());
    }

    public static void immutableTypesAreSharedAndCopiersAreCalled() {
        Spec spec = new Spec();
        spec.marked = List.of(new MarkedImpl());
        spec.listed = List.of(new Listed() {});
        spec.clock = java.time.Clock.systemUTC();
        spec.order = String::compareTo;
        spec.handle = new Handle(new ArrayList<>(List.of("open")));
        spec.slot = new Slot<>();
        spec.slot.value = "full";
        spec.selfCopying = new SelfCopying();
        spec.selfCopying.state[0] = 2;
        spec.buffer = java.nio.ByteBuffer.wrap(new byte[] {1});
        Special special = new Special();
        special.setSpec(spec);

        Special copy = special.deepCopy();
        assertDeepCopy(special, copy, Marked.class, Listed.class, java.time.Clock.class, Comparator.class);
        assertThat(copy.getSpec().buffer.array()).isNotSameAs(spec.buffer.array());
    }

    public static void aTransientFieldIsCopiedOnlyIfItCanBe() {
        Spec spec = new Spec();
        spec.cache = new Listed();
        spec.notes = new Notes();
        spec.worker = Thread.currentThread();
        spec.hash = 1;

        Spec copy = DeepCopy.of(spec);
        assertThat(copy.cache).isSameAs(spec.cache);
        assertDeepCopy(spec.notes, copy.notes);
        assertThat(copy.worker).isNull();
        assertThat(copy.hash).isZero();
    }

    public static void aCopierThatLosesTheSubclassIsAnError() {
        for (Object subclass : List.of(new SubHandle(), new SelfCopying() {})) {
            assertThatIllegalArgumentException().isThrownBy(() -> DeepCopy.of(subclass)).withMessageContaining(subclass.getClass().getName());
        }
    }
}
