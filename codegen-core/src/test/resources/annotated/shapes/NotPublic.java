package com.acme.shapes;

import static io.kindsmith.codegen.internal.emit.copy.ObjectGraphs.assertDeepCopy;
import static org.assertj.core.api.Assertions.*;

import com.acme.DeepCopy;
import com.fasterxml.jackson.annotation.*;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.GenClient;
import java.util.*;

@SuppressWarnings("serial")
public class NotPublic {
    @GenClient @Group("shapes.example.com") @Version("v1")
    public static class Guard extends CustomResource<Spec, Void> {}

    public record Spec(Bean bean, Created created, Window window, Lone lone, Nothing nothing) {}

    public static class Bean {
        public List<String> names = new ArrayList<>();

        private Bean() {}
    }

    public static class Created {
        private final int port;
        private final List<Bean> beans;

        @JsonCreator
        Created(@JsonProperty("port") int port, @JsonProperty("beans") List<Bean> beans) {
            this.port = port;
            this.beans = beans;
        }
    }

    public static final class Window {
        private final List<String> days;

        private Window(List<String> days) { this.days = new ArrayList<>(days); }

        @JsonCreator
        public static Window parse(String text) { return new Window(List.of(text.split(","))); }
    }

    public static class Lone {
        private final String[] words;

        protected Lone(String... words) { this.words = words; }
    }

    public static final class Nothing {
        static final Nothing INSTANCE = new Nothing();

        private Nothing() {}
    }

    public static void constructorsMeantForJackson() {
        Bean bean = new Bean();
        bean.names = null;
        Spec spec = new Spec(bean, new Created(80, List.of(new Bean())), Window.parse("mon,tue"), new Lone("a", "b"), null);
        assertDeepCopy(spec, DeepCopy.of(spec));
    }

    public static void aLoneArrayArgumentMayBeNull() {
        assertThat(DeepCopy.of(new Lone((String[]) null)).words).isNull();
    }

    public static void aSingletonStaysSingle() {
        assertThat(DeepCopy.of(Nothing.INSTANCE)).isSameAs(Nothing.INSTANCE);
    }
}
