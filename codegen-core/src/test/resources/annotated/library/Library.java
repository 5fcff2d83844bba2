package com.acme.library;

import static io.kindsmith.codegen.internal.emit.copy.ObjectGraphs.assertDeepCopy;

import com.acme.DeepCopy;
import com.fasterxml.jackson.annotation.*;
import io.fabric8.kubernetes.api.model.*;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.GenClient;
import io.kindsmith.runtime.copy.*;
import java.util.*;
import lombok.*;

@SuppressWarnings("serial")
public class Library {
    @GenClient(readOnly = true) @Group("library.example.com") @Version("v1")
    public static class Book extends CustomResource<Spec, Void> implements Namespaced {}

    @Group("library.example.com") @Version("v1")
    public static class Shelf extends CustomResource<Built, Void> {}

    @Data
    public static class Spec {
        private boolean isLent;
        private List<Cover> covers;
        private Created created;
        private Valued valued;
        private Handle handle;
        @Setter(AccessLevel.NONE) private Map<String, Object> additionalProperties = new HashMap<>();
    }

    public sealed interface Cover {
        record Hard(List<String> layers) implements Cover {}
        record Soft(int grams) implements Cover {}
    }

    public static class Created {
        private final List<String> names;

        @JsonCreator
        public Created(@JsonProperty("names") List<String> given) { this.names = given; }

        public List<String> getNames() { return names; }
    }

    @Value
    public static class Valued {
        List<String> first;
        List<String> second;
    }

    @Value @Builder
    public static class Built {
        String name;
        @lombok.Singular List<Valued> items;
    }

    public static class Handle {
        private int state;

        @CopyMethod
        public static Handle copy(Handle source) {
            Handle copy = new Handle();
            copy.state = source.state;
            return copy;
        }
    }

    public static void anAnnotatedKind() {
        Spec spec = new Spec();
        spec.setLent(true);
        spec.setCovers(List.of(new Cover.Hard(List.of("cloth")), new Cover.Soft(90)));
        spec.setCreated(new Created(List.of("a")));
        spec.setValued(new Valued(List.of("a"), List.of("b")));
        spec.setHandle(new Handle());
        spec.getHandle().state = 1;
        spec.getAdditionalProperties().put("later", List.of(1));
        Book book = new Book();
        book.setSpec(spec);
        assertDeepCopy(book, DeepCopy.of(book));
    }

    public static void aKindThatIsNotAnnotated() {
        Shelf shelf = new Shelf();
        shelf.setSpec(Built.builder().name("top").item(new Valued(List.of("a"), null)).build());
        assertDeepCopy(shelf, DeepCopy.of(shelf));
    }
}
