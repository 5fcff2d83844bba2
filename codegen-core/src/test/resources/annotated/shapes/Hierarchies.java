package com.acme.shapes;

import static io.kindsmith.codegen.internal.emit.copy.ObjectGraphs.assertDeepCopy;
import static org.assertj.core.api.Assertions.*;

import com.acme.DeepCopy;
import com.fasterxml.jackson.annotation.*;
import io.fabric8.kubernetes.api.model.*;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.GenClient;
import java.util.*;
import tools.jackson.databind.annotation.JsonDeserialize;

@SuppressWarnings("serial")
public class Hierarchies {
    @GenClient @Group("shapes.example.com") @Version("v1")
    public static class Zoo extends CustomResource<Spec, Void> {}

    public static class Spec {
        public List<? extends Shape> shapes;
        public Map<String, Source> sources;
        public Animal animal;
        public Result<Animal> result;
        public Container container;
        public List<HasMetadata> embedded;
        public io.fabric8.kubernetes.api.model.runtime.RawExtension raw;
        @JsonSubTypes(@JsonSubTypes.Type(Payload.class)) public Object anything;
        @JsonDeserialize(as = Payload.class) public Object narrowed;
    }

    public sealed interface Shape permits Circle, Polygon, Dot {}
    public record Circle(double[] centre) implements Shape {}
    public enum Dot implements Shape { ONE }
    public abstract static sealed class Polygon implements Shape { public List<Integer> sides; }
    public static final class Square extends Polygon { public boolean filled; }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type", include = JsonTypeInfo.As.EXISTING_PROPERTY)
    @JsonSubTypes({@JsonSubTypes.Type(Git.class), @JsonSubTypes.Type(Image.class)})
    public abstract static class Source {
        private final String type;

        protected Source(String type) { this.type = type; }

        public String getType() { return type; }
    }

    public static class Git extends Source {
        public List<String> refs;

        public Git() { super("git"); }
    }

    public static class Image extends Source {
        public String tag;

        public Image() { super("image"); }

        Image(String type) { super(type); }
    }

    public static class Animal { public String name; }
    public static class Dog extends Animal { public List<String> tricks; }
    private static class Stray extends Animal {}
    public static class Cyborg extends Animal { public Thread brain; }

    public sealed interface Result<T> {
        record Ok<T>(T value) implements Result<T> {}
        record Failed<T>(List<String> reasons) implements Result<T> {}
    }

    public static class Sidecar extends Container { public List<String> before; }

    public static class Payload { public List<String> lines = new ArrayList<>(); }

    public static class Unreached {}

    public static void eachSubclassIsCopiedAsItself() {
        Square square = new Square();
        square.sides = List.of(1, 1);
        square.filled = true;
        Git git = new Git();
        git.refs = List.of("main");
        Dog dog = new Dog();
        dog.name = "Rex";
        dog.tricks = List.of("sit");
        Sidecar sidecar = new Sidecar();
        sidecar.setArgs(new ArrayList<>(List.of("-v")));
        sidecar.before = List.of("app");

        Spec spec = new Spec();
        spec.shapes = List.of(new Circle(new double[] {1, 2}), square, Dot.ONE);
        spec.sources = Map.of("git", git, "image", new Image());
        spec.animal = dog;
        spec.result = new Result.Ok<>(dog);
        spec.container = sidecar;
        spec.embedded = List.of(new Zoo(), new PodBuilder().withNewSpec().endSpec().build(), new GenericKubernetesResource());
        spec.raw = new io.fabric8.kubernetes.api.model.runtime.RawExtension(new Zoo());
        spec.anything = new Payload();
        spec.narrowed = Map.of("nested", List.of(new Result.Failed<>(List.of("no")), new Animal()));
        assertDeepCopy(spec, DeepCopy.of(spec));
    }

    public static void anUnknownSubtypeIsAnErrorThatNamesIt() {
        for (Animal animal : List.of(new Cyborg(), new Animal() {})) {
            Spec spec = new Spec();
            spec.animal = animal;
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> DeepCopy.of(spec))
                    .withMessageContaining(animal.getClass().getName() + ": it is an unknown subtype of " + Animal.class.getName());
        }
    }

    public static void anUnknownClassInAnObjectFieldIsAnErrorThatNamesIt() {
        Spec spec = new Spec();
        spec.anything = List.of(new Unreached());
        assertThatIllegalArgumentException().isThrownBy(() -> DeepCopy.of(spec)).withMessageContaining(Unreached.class.getName());
    }

    public static void aSubtypeThatIsNotPublic() {
        Animal stray = new Stray();
        stray.name = "Rex";
        assertDeepCopy(stray, DeepCopy.of(stray));
    }

    public static void aFinalFieldThatTheConstructorWouldSetDifferently() {
        Image image = new Image("other");
        assertDeepCopy(image, DeepCopy.of(image));
    }
}
