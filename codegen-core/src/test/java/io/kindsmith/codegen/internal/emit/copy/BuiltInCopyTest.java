package io.kindsmith.codegen.internal.emit.copy;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.Quantity;
import io.kindsmith.codegen.internal.input.java.Inputs;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.runtime.copy.Copies;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Every built-in kind, filled at random from fixed seeds, equals its copy and shares nothing mutable with it. */
class BuiltInCopyTest {
    private static final int SEEDS = 3;

    @TestFactory
    Stream<DynamicTest> filledObjectsAreCopiedDeeply() {
        List<Kind> kinds = Inputs.builtIns("*");
        assertThat(kinds).hasSizeGreaterThan(150);
        return kinds.stream()
                .map(kind -> DynamicTest.dynamicTest(kind.id(), () -> {
                    Class<?> type = Class.forName(
                            ((Definition.FromClass) kind.definition()).type().reflectionName());
                    for (int seed = 0; seed < SEEDS; seed++) {
                        // The first leaves no field out, and the others mix in null and empty.
                        Object source = new Filler(new Random(31L * kind.id().hashCode() + seed), seed > 0).value(type);
                        Object copy = Copies.of(source);
                        assertThat(copy.equals(source))
                                .as("equal with seed %d", seed)
                                .isTrue();
                        assertThat(ObjectGraphs.assertDeepCopy(source, copy)).isGreaterThan(seed == 0 ? 10 : 0);
                    }
                }));
    }

    private static final class Filler {
        private final Random random;
        private final boolean gaps;
        private final List<Class<?>> path = new ArrayList<>();

        Filler(Random random, boolean gaps) {
            this.random = random;
            this.gaps = gaps;
        }

        Object value(Type type) throws ReflectiveOperationException {
            if (type instanceof ParameterizedType generic) {
                Type element = generic.getActualTypeArguments()[generic.getActualTypeArguments().length - 1];
                return generic.getRawType() == List.class ? list(element) : map(element);
            }
            Class<?> raw = (Class<?>) type;
            if (raw == String.class) {
                return Integer.toString(random.nextInt(1000));
            } else if (raw == Integer.class) {
                return random.nextInt();
            } else if (raw == Long.class) {
                return random.nextLong();
            } else if (raw == Double.class) {
                return random.nextDouble();
            } else if (raw == Boolean.class) {
                return random.nextBoolean();
            } else if (raw == Duration.class) {
                return Duration.ofSeconds(random.nextInt(1000));
            } else if (raw == ZonedDateTime.class) {
                return Instant.ofEpochSecond(random.nextInt()).atZone(ZoneOffset.UTC);
            } else if (raw == JsonNode.class) {
                return JsonNodeFactory.instance
                        .objectNode()
                        .set("list", JsonNodeFactory.instance.arrayNode().add(random.nextInt()));
            } else if (raw == Object.class) {
                return json();
            } else if (raw == Quantity.class) {
                Quantity quantity = new Quantity(random.nextInt(1000) + "Mi");
                quantity.setAdditionalProperty("unknown", json());
                return quantity;
            }
            return model(raw);
        }

        private Object json() throws ReflectiveOperationException {
            return switch (random.nextInt(path.contains(ObjectReference.class) ? 5 : 6)) {
                case 0 -> list(Object.class);
                case 1 -> map(Object.class);
                case 2, 3 -> value(String.class);
                case 4 -> value(Long.class);
                default -> model(ObjectReference.class); // An embedded object is decoded into its model.
            };
        }

        private Object model(Class<?> type) throws ReflectiveOperationException {
            // A JSON schema holds schemas: one level of that is enough.
            if (Collections.frequency(path, type) > 1) {
                return null;
            }
            Object model = type.getConstructor().newInstance();
            path.add(type);
            for (Field field : ObjectGraphs.fields(type)) {
                field.set(model, gaps && random.nextInt(4) == 0 ? null : value(field.getGenericType()));
            }
            path.remove(path.size() - 1);
            return model;
        }

        private List<Object> list(Type element) throws ReflectiveOperationException {
            List<Object> list = new ArrayList<>();
            for (int i = size(); i > 0; i--) {
                list.add(value(element));
            }
            return list;
        }

        private Map<String, Object> map(Type element) throws ReflectiveOperationException {
            Map<String, Object> map = new LinkedHashMap<>();
            for (int i = size(); i > 0; i--) {
                map.put("key" + random.nextInt(1000), value(element));
            }
            return map;
        }

        private int size() {
            return gaps ? random.nextInt(3) : 1;
        }
    }
}
