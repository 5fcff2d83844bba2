package com.acme.shapes;

import static io.kindsmith.codegen.internal.emit.copy.ObjectGraphs.assertDeepCopy;

import com.acme.DeepCopy;
import com.fasterxml.jackson.annotation.*;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.GenClient;
import java.util.*;
import tools.jackson.databind.annotation.JsonDeserialize;

@SuppressWarnings("serial")
public class Constructors {
    @GenClient @Group("shapes.example.com") @Version("v1")
    public static class Made extends CustomResource<Spec, Void> {}

    public record Spec(
            Created created, Factory<Port> factory, Pair<Created, List<Port>> pair, Built built, Mixed mixed, Address address,
            Empty empty, Port... ports) {}

    public record Port(int number, List<String> names) {
        public Port {
            names = names == null ? null : new ArrayList<>(names);
        }

        public Port(int number) { this(number, null); }
    }

    public record Empty() {}

    public record Pair<A, B extends Collection<?>>(A first, B second) {}

    public static class Created {
        private final String hostName;
        private final List<Port> ports;
        private final String display;

        @JsonCreator
        public Created(@JsonProperty("host") String h, @JsonProperty("ports") List<Port> p) {
            hostName = Objects.requireNonNull(h);
            ports = p;
            display = h.toUpperCase(Locale.ROOT);
        }

        public String getHost() { return hostName; }
        public List<Port> getPorts() { return ports; }
        public String getDisplay() { return display; }
    }

    public static final class Factory<T> {
        private final List<T> items;

        private Factory(List<T> items) { this.items = items; }

        @JsonCreator
        public static <T> Factory<T> from(@JsonProperty("items") List<T> values) { return new Factory<>(values); }

        public List<T> getItems() { return items; }
    }

    @JsonDeserialize(builder = Built.Builder.class)
    public static final class Built {
        private final String name;
        private final Set<String> tags;

        private Built(Builder builder) { name = builder.name; tags = builder.tags; }

        public String getName() { return name; }
        public Set<String> getTags() { return tags; }

        public static final class Builder {
            private String name;
            private Set<String> tags;

            public Builder withName(String name) { this.name = name; return this; }
            public Builder withTags(Set<String> tags) { this.tags = tags; return this; }
            public Built build() { return new Built(this); }
        }
    }

    public static class Named {
        private final String name;

        protected Named(String name) { this.name = name; }

        public String getName() { return name; }
    }

    /** Takes some fields in its constructor, and one of them in other units. */
    public static class Mixed extends Named {
        private long millis;
        public List<String> later;
        public String mode = "default";

        public Mixed(String label, long seconds, String mode) {
            super(label);
            this.millis = seconds * 1000;
            if (mode != null) {
                this.mode = mode;
            }
        }

        public long getMillis() { return millis; }
        public void setMillis(long millis) { this.millis = millis; }
    }

    /** No constructor takes its fields, but none of them can change. */
    public static class Address {
        private final String host;
        private final int port;

        @JsonCreator
        public Address(String text) {
            String[] parts = text.split(":");
            host = parts[0];
            port = Integer.parseInt(parts[1]);
        }

        @JsonValue @Override public String toString() { return host + ":" + port; }
    }

    public static void recordsCreatorsFactoriesAndBuilders() {
        Port port = new Port(80, List.of("http"));
        Created created = new Created("web", List.of(port, new Port(443)));
        Mixed mixed = new Mixed("mixed", 2, "on");
        mixed.mode = null;
        mixed.later = List.of("x");
        Made made = new Made();
        made.setSpec(new Spec(
                created, Factory.from(List.of(port)), new Pair<>(created, List.of(port)),
                new Built.Builder().withName("built").withTags(Set.of("a")).build(), mixed, new Address("db:5432"),
                new Empty(), port, null));
        assertDeepCopy(made, DeepCopy.of(made), Address.class);
    }

    public static void nullsStayNull() {
        Spec spec = new Spec(null, null, new Pair<>(null, null), new Built.Builder().build(), null, null, null, (Port[]) null);
        assertDeepCopy(spec, DeepCopy.of(spec));
    }
}
