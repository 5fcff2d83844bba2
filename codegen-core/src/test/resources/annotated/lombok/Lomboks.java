package com.acme.lombok;

import static io.kindsmith.codegen.internal.emit.copy.ObjectGraphs.assertDeepCopy;
import static org.assertj.core.api.Assertions.*;

import com.acme.DeepCopy;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.GenClient;
import java.util.*;
import lombok.*;
import lombok.Singular;
import lombok.experimental.Accessors;
import lombok.experimental.FieldDefaults;
import lombok.experimental.SuperBuilder;
import lombok.extern.jackson.Jacksonized;

@SuppressWarnings({"serial", "cast"})
public class Lomboks {
    @GenClient @Group("lombok.example.com") @Version("v1")
    public static class App extends CustomResource<Spec, Void> {}

    @Data
    public static class Spec {
        private boolean enabled;
        private boolean isReady;
        private Boolean isBoxed;
        private String aName;
        private List<String> args = new ArrayList<>(List.of("default"));
        private Valued valued;
        private Built built;
        private Child child;
        private Fluent fluent;
        private Prefixed prefixed;
        private Required required;
        private Guarded guarded;
        private Box<Valued> box;
        private OnConstructor onConstructor;
        private Defaults defaults;
        private Both both;
        private Recorded recorded;
        private Begun begun;
        private Defaulted defaulted;
        private Promoted promoted;
        private ForJackson forJackson;
        private Sealed<Valued> sealed;
        private com.acme.lombok.configured.Configured configured;
    }

    @Value(staticConstructor = "of")
    public static class Valued {
        String name;
        List<String> tags;
        int fixed = 7;
    }

    @Value @Builder(toBuilder = true) @Jacksonized
    public static class Built {
        @Builder.Default int replicas = 1;
        @Builder.Default List<String> args = List.of("default");
        @Singular List<Valued> items;
        @Singular Map<String, String> labels;
    }

    @Getter @SuperBuilder
    public abstract static class Parent {
        private final List<String> inherited;
    }

    @Getter @SuperBuilder
    public static class Child extends Parent {
        private final Set<String> own;
    }

    @Getter @Setter @Accessors(fluent = true)
    public static class Fluent {
        private List<String> hosts;
        @Accessors(fluent = false, chain = true) private boolean secure;
    }

    @Data @Accessors(prefix = {"m", "_"})
    public static class Prefixed {
        private List<String> mHosts;
        private int _port;
    }

    @Data
    public static class Required {
        private final List<String> first;
        @NonNull private String second;
        private int third;
    }

    @Data @NoArgsConstructor
    public static class Guarded {
        @NonNull private String name;
        @Setter(AccessLevel.NONE) private List<String> seen;
        private Integer port;

        public Integer getPort() { return port == null ? 80 : port; }
    }

    @Value @Builder(builderMethodName = "make", buildMethodName = "done", setterPrefix = "with")
    public static class Box<T> {
        T content;
    }

    @Getter
    public static class OnConstructor {
        private final List<String> names;

        @Builder
        private OnConstructor(List<String> given) { this.names = given; }
    }

    @Getter @AllArgsConstructor @FieldDefaults(level = AccessLevel.PRIVATE, makeFinal = true)
    public static class Defaults {
        List<String> names;
        int size;
    }

    @Data @Builder @NoArgsConstructor @AllArgsConstructor
    public static class Both {
        @Singular private List<String> names;
    }

    @Data @Builder
    public static class Begun {
        private List<String> names;

        public static class BegunBuilder {
            public Begun build() { return new Begun(names); }
        }
    }

    @Getter @Builder(access = AccessLevel.PACKAGE) @RequiredArgsConstructor
    public static class Defaulted {
        @Builder.Default private final List<String> names = List.of("default");
    }

    @Getter @lombok.SuperBuilder
    public static class Promoted extends Parent {
        private final Set<String> own;
    }

    @Data @NoArgsConstructor(access = AccessLevel.PROTECTED)
    public static class ForJackson {
        private List<String> names;
    }

    @Value @AllArgsConstructor(access = AccessLevel.PRIVATE)
    public static class Sealed<T> {
        T content;
        int size;
    }

    @Builder
    public record Recorded(List<String> names) {}

    public static void everyAnnotation() {
        Valued valued = Valued.of("one", List.of("tag"));
        Spec spec = new Spec();
        spec.setEnabled(true);
        spec.setReady(true);
        spec.setIsBoxed(false);
        spec.setAName("a");
        spec.setValued(valued);
        spec.setBuilt(Built.builder().replicas(3).item(valued).label("b", "1").label("a", "2").build());
        spec.setChild(Child.builder().inherited(List.of("a")).own(Set.of("b")).build());
        spec.setFluent(new Fluent().hosts(List.of("a")).setSecure(true));
        spec.setPrefixed(new Prefixed());
        spec.getPrefixed().setHosts(List.of("a"));
        spec.getPrefixed().setPort(1);
        spec.setRequired(new Required(List.of("a"), "b"));
        spec.getRequired().setThird(3);
        spec.setGuarded(new Guarded());
        spec.getGuarded().seen = List.of("a");
        spec.setBox(Box.<Valued>make().withContent(valued).done());
        spec.setOnConstructor(OnConstructor.builder().given(List.of("a")).build());
        spec.setDefaults(new Defaults(List.of("a"), 1));
        spec.setBegun(Begun.builder().names(List.of("a")).build());
        spec.setDefaulted(new Defaulted(List.of("a")));
        spec.setPromoted(Promoted.builder().inherited(List.of("a")).own(Set.of("b")).build());
        spec.setForJackson(new ForJackson());
        spec.getForJackson().setNames(List.of("a"));
        spec.setSealed(new Sealed<>(valued, 1));
        spec.setBoth(new Both());
        spec.setRecorded(new Recorded(List.of("a")));
        spec.setConfigured(new com.acme.lombok.configured.Configured());
        spec.getConfigured().setOn(true);
        spec.getConfigured().setTags(List.of("a"));
        App app = new App();
        app.setSpec(spec);

        assertThat(spec).hasNoNullFieldsOrProperties();
        assertDeepCopy(app, DeepCopy.of(app));
    }

    public static void aCopyEqualsItsSourceAndNullBeatsADefault() {
        App app = new App();
        app.setSpec(new Spec());
        app.getSpec().setArgs(null);
        app.getSpec().setBuilt(Built.builder().args(null).build());
        assertThat(DeepCopy.of(app)).isEqualTo(app);
    }
}
