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
        public Box<java.net.Socket> box; // [UncopyableType] Fields.spec.box: java.net.Socket
        public Part nested;
        public Nobody nobody;
        public Shape shape;
        public Derived derived;
        public BrokenPart broken;
        public Store store;
    }

    public record Box<T>(T content) {}

    public record Part(
            java.util.Random random) {} // [UncopyableType] Fields.spec.nested.random: java.util.Random

    public interface Nobody {} // [UncopyableType] Fields.spec.nobody: ...no known subtype

    public sealed interface Shape {}

    public record Good() implements Shape {}

    public static final class Bad implements Shape {
        public Process process; // [UncopyableType] Fields.spec.shape(Bad).process
    }

    public static class Derived extends NotYetGenerated {} // [UnresolvedSuperclass] Fields.spec.derived

    public interface Store {}

    public record Memory() implements Store {}

    public record Disk(java.io.Writer out) implements Store {} // [UncopyableType] Fields.spec.store(Disk).out

    private record Unused(Thread thread) implements Store {}

    @CopyMethod
    public Part copy(Part part) { return part; } // [InvalidCopier] Fields.copy must be public and static
}
