package com.acme.mistakes;

import com.fasterxml.jackson.annotation.*;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.GenClient;
import io.kindsmith.runtime.copy.*;
import java.util.*;

@GenClient @Group("example.com") @Version("v1")
public class Fields extends CustomResource<Fields.Spec, Thread> { // [UncopyableType] Fields.status: java.lang.Thread cannot be copied
    public static class Spec {
        public Map<String, List<java.io.Reader[]>> readers; // [UncopyableType] Fields.spec.readers: java.io.Reader
        public Runnable task; // [UncopyableType] Fields.spec.task: java.lang.Runnable
        private String secret; // [InaccessibleField] Fields.spec.secret: ...no getter or setter...transient
        public final String id = UUID.randomUUID().toString(); // [FinalField] Fields.spec.id: ...is final
        public final Part part = new Part(null); // [FinalField] Fields.spec.part
        public Box<java.net.Socket> box; // [UncopyableType] Fields.spec.box: java.net.Socket
        public Part nested;
        public Closed closed;
        public Local local;
        public Nobody nobody;
        public Shape shape;
        public Failure failure;
        public Derived derived;
        public Stamped stamped;
        public BrokenPart broken;
        public Child child;
        public Store store;
    }

    public record Box<T>(T content) {}

    public record Part(
            java.util.Random random) {} // [UncopyableType] Fields.spec.nested.random: java.util.Random

    public static class Closed { // [NoConstructor] Fields.spec.closed: ...no constructor
        public String name;

        private Closed(int seed) {}
    }

    static class Local {} // [InaccessibleClass] Fields.spec.local: ...Local is not public

    public interface Nobody {} // [UncopyableType] Fields.spec.nobody: ...no known subtype

    public sealed interface Shape {}

    public record Good() implements Shape {}

    public static final class Bad implements Shape {
        public Process process; // [UncopyableType] Fields.spec.shape(Bad).process
    }

    public static class Failure extends Exception {} // [UncopyableType] Fields.spec.failure: ...extends java.lang.Exception

    public static class Derived extends NotYetGenerated {} // [UnresolvedSuperclass] Fields.spec.derived

    public static class Stamped {
        private final java.time.Instant created; // [FinalField] Fields.spec.stamped.created
        public String name;

        public Stamped() { created = java.time.Instant.now(); }

        public java.time.Instant getCreated() { return created; }
    }

    public interface Store {}

    public record Memory() implements Store {}

    public record Disk(java.io.Writer out) implements Store {} // [UncopyableType] Fields.spec.store(Disk).out

    private record Unused(Thread thread) implements Store {}

    public static class Child {
        @JsonBackReference public Spec parent; // [CyclicReference] Fields.spec.child.parent
    }

    @CopyMethod
    public Part copy(Part part) { return part; } // [InvalidCopier] Fields.copy must be public and static
}
