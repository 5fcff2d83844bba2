package com.acme.shapes;

import static io.kindsmith.codegen.internal.emit.copy.ObjectGraphs.assertDeepCopy;
import static org.assertj.core.api.Assertions.*;

import com.acme.DeepCopy;
import com.fasterxml.jackson.annotation.*;
import io.fabric8.kubernetes.api.model.*;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.GenClient;
import io.kindsmith.runtime.copy.*;
import java.util.*;
import java.util.concurrent.locks.ReentrantLock;

/** The module's own classes for which no method can be generated, and copiers that hand parts back. */
@SuppressWarnings("serial")
public class Reflected {
    @GenClient @Group("shapes.example.com") @Version("v1")
    public static class Orchard extends CustomResource<Spec, Void> implements Namespaced {
        // Repeats two fields of CustomResource, whose getters and setters still serve the JSON.
        private String apiVersion;
        private String kind;
    }

    public static class Spec {
        public int rows;
        public Stamped stamped;
        public Local local;
        public Tree tree;
        public Guarded guarded;
        public Failure failure;
        public Outer outer;
    }

    public static class Stamped {
        public final String id = UUID.randomUUID().toString();
        private List<String> secrets = new ArrayList<>();
    }

    static class Local {
        public List<String> names = new ArrayList<>();
    }

    public static class Tree {
        @JsonManagedReference public List<Branch> branches = new ArrayList<>();
    }

    public static class Branch {
        @JsonBackReference public Tree tree;
    }

    public static class Outer {
        public Inner inner = new Inner();

        public class Inner {
            Outer outer() { return Outer.this; }
        }
    }

    public static class Guarded {
        private final ReentrantLock lock = new ReentrantLock();
        @JsonIgnore public Object note;
        public Object number;
        public java.nio.ByteBuffer bytes;
        @JsonIgnore public java.io.InputStream stream;
        public transient Thread worker;
    }

    public static class Failure extends Exception {
        @JsonIgnore public List<String> hints;

        public Failure(String message) { super(message); }
    }

    @GenClient @Group("shapes.example.com") @Version("v1")
    public static class Delegating extends CustomResource<Handed, Void> {}

    public static class Handed {
        public List<String> names = new ArrayList<>();
    }

    public static class Holder implements DeepCopyable<Holder> {
        public Socket socket = new Socket();

        @Override
        public Holder deepCopy() {
            Holder copy = new Holder();
            copy.socket.port = DeepCopy.of(socket.port);
            return copy;
        }
    }

    public static class Socket {
        public Port port = new Port();
        public java.io.InputStream stream;
    }

    public static class Port {
        public int number;
    }

    @GenClient @Group("shapes.example.com") @Version("v1")
    public static class Holding extends CustomResource<Holder, Void> {}

    @CopyMethod
    public static Delegating copy(Delegating source) {
        Delegating copy = new Delegating();
        copy.setMetadata(DeepCopy.of(source.getMetadata()));
        copy.setSpec(DeepCopy.of(source.getSpec()));
        return copy;
    }

    public static void shadowedFieldsAreKeptApart() {
        Orchard orchard = new Orchard();
        orchard.kind = "mine";
        orchard.setMetadata(new ObjectMetaBuilder().withName("north").build());
        orchard.setSpec(new Spec());
        orchard.getSpec().rows = 3;

        Orchard copy = DeepCopy.of(orchard);

        assertDeepCopy(orchard, copy);
        assertThat(List.of(copy.kind, copy.getKind())).containsExactly("mine", "Orchard");
    }

    public static void finalAndPrivateFieldsAndAClassThatIsNotPublic() {
        Spec spec = new Spec();
        spec.stamped = new Stamped();
        spec.stamped.secrets.add("a");
        spec.local = new Local();
        spec.local.names = null;
        assertDeepCopy(spec, DeepCopy.of(spec));
    }

    public static void aBackReferencePointsIntoTheCopy() {
        Tree tree = new Tree();
        tree.branches.add(new Branch());
        tree.branches.get(0).tree = tree;

        Tree copy = DeepCopy.of(tree);
        Branch branch = DeepCopy.of(tree.branches.get(0));

        assertThat(copy.branches.get(0)).isNotSameAs(tree.branches.get(0));
        assertThat(copy.branches.get(0).tree).isSameAs(copy);
        assertThat(branch.tree.branches.get(0)).isSameAs(branch);
    }

    public static void anInnerObjectBelongsToTheCopy() {
        Outer copy = DeepCopy.of(new Outer());
        assertThat(copy.inner.outer()).isSameAs(copy);
    }

    public static void jsonSuppliesOnlyWhatTheFieldsCannot() {
        Guarded source = new Guarded();
        source.note = new ArrayList<>(List.of("not in the JSON"));
        source.number = 1L;
        source.bytes = java.nio.ByteBuffer.wrap(new byte[] {1, 2});
        source.worker = Thread.currentThread();

        Guarded copy = DeepCopy.of(source);

        assertThat(copy.note).isEqualTo(source.note).isNotSameAs(source.note);
        assertThat(copy.number).isEqualTo(1L);
        assertThat(copy.bytes).isEqualTo(source.bytes);
        assertThat(copy.bytes.array()).isNotSameAs(source.bytes.array());
        assertThat(copy.lock).isNotNull().isNotSameAs(source.lock);
        assertThat(copy.worker).isNull();
    }

    public static void whatNeitherWayKeepsIsAnError() {
        Spec spec = new Spec();
        spec.guarded = new Guarded();
        spec.guarded.stream = new java.io.ByteArrayInputStream(new byte[1]);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DeepCopy.of(spec))
                .withMessageContainingAll("Guarded.stream", "ByteArrayInputStream", "@CopyMethod");
    }

    public static void stateThatIsPrivateToTheJdk() {
        Failure source = new Failure("no room");
        source.hints = new ArrayList<>(List.of("wait"));

        Failure copy = DeepCopy.of(source);

        assertThat(copy).isNotSameAs(source).hasMessage("no room");
        assertDeepCopy(source.hints, copy.hints);
    }

    public static void aCopierMayHandPartsBack() {
        Delegating source = new Delegating();
        source.setSpec(new Handed());
        source.getSpec().names.add("a");
        assertDeepCopy(source, DeepCopy.of(source));

        Holder holder = new Holder();
        holder.socket.port.number = 80;
        assertDeepCopy(holder, DeepCopy.of(holder));
    }
}
