package io.kindsmith.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.fail;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kindsmith.runtime.internal.json.JsonTrees;
import io.kindsmith.runtime.internal.json.UsersMappers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The codec reads what the user's fabric8 client reads, and names what does not fit. */
class CodecTest {
    private static final List<Object> UNKNOWN_VALUES =
            List.of("7Gi", "", "7", 7, 1.5, 1L << 40, true, List.of(), List.of("a"), Map.of(), Map.of("a", 1));

    private final Codec codec = Codec.standard();
    private final Random random = new Random(1);
    private final UsersMappers mappers = UsersMappers.current();

    private static <T extends HasMetadata> List<T> list(Codec codec, Class<T> type, String... items)
            throws IOException {
        String json = "{\"metadata\":{},\"items\":[" + String.join(",", items) + "]}";
        List<T> read = new ArrayList<>();
        new ListReader<>(codec, text -> codec.decode(text, type, null), read::add, failure -> fail(failure))
                .read(new ByteArrayInputStream(json.getBytes(UTF_8)));
        return read;
    }

    private DecodeException misfit(String json, Class<?> type) {
        return assertThrows(DecodeException.class, () -> codec.decode(json.getBytes(UTF_8), type));
    }

    private static List<Class<?>> builtInKinds() {
        List<Class<?>> kinds = new ArrayList<>();
        ServiceLoader.load(KubernetesResource.class).stream().forEach(kind -> kinds.add(kind.type()));
        kinds.removeIf(kind -> !HasMetadata.class.isAssignableFrom(kind));
        assertThat(kinds).hasSizeGreaterThan(150);
        return kinds;
    }

    @Test
    void everyKindOfFabric8sIsReadAsFabric8ReadsIt() {
        KubernetesSerialization fabric8 = mappers.ignoringUnknownFields();
        for (Class<?> kind : builtInKinds()) {
            String json = JsonTrees.write(fields(kind, 0));
            assertThat((Object) codec.decode(json.getBytes(UTF_8), kind))
                    .as(json)
                    .isEqualTo(fabric8.unmarshal(json, kind));
        }
    }

    @Test
    void everyKindOfFabric8sIsWrittenAsFabric8WritesIt() {
        KubernetesSerialization fabric8 = mappers.ignoringUnknownFields();
        for (Class<?> kind : builtInKinds()) {
            Object object = codec.decode(JsonTrees.write(fields(kind, 0)).getBytes(UTF_8), kind);
            assertThat(JsonTrees.parse(codec.encode(object))).isEqualTo(JsonTrees.parse(fabric8.asJson(object)));
        }
    }

    @Test
    void aSubclassesGetterIsCalledThoughTheFieldIsUnset() {
        assertThat(codec.encode(new Toleration() {
                    private static final long serialVersionUID = 1;

                    @Override
                    public String getKey() {
                        return "a";
                    }
                }))
                .isEqualTo("{\"key\":\"a\"}");
    }

    @Test
    void aFieldSetIsWrittenAsItWasReadUntilItIsEdited() {
        String fieldSet = "{\"f:b\": {}, \"f:größe\": {}}";
        String json = "{\"metadata\":{\"managedFields\":[{\"fieldsV1\":" + fieldSet + "}]}}";
        ConfigMap map = codec.decode(json.getBytes(UTF_8), ConfigMap.class);
        assertThat(codec.encode(map)).contains("\"fieldsV1\":" + fieldSet);

        // With no kind, the object is written through a tree.
        map.setKind(null);
        assertThat(codec.encode(map, ResourceType.of(ConfigMap.class)))
                .contains("\"fieldsV1\":{\"f:b\":{},\"f:größe\":{}}");

        map.getMetadata()
                .getManagedFields()
                .get(0)
                .getFieldsV1()
                .getAdditionalProperties()
                .remove("f:b");
        assertThat(codec.encode(map)).contains("\"fieldsV1\":{\"f:größe\":{}}");
    }

    @Test
    void aUsersNamingStrategyIsObeyed() {
        Codec snakeCase = new Codec(mappers.snakeCase(false));
        assertThat(snakeCase.decode("{\"max_size\":3}".getBytes(UTF_8), Limits.class))
                .isEqualTo(new Limits(3));
        assertThat(snakeCase.encode(new Limits(3))).isEqualTo("{\"max_size\":3}");

        Codec renamingAll = new Codec(mappers.snakeCase(true));
        assertThat(renamingAll
                        .decode("{\"binary_data\":{\"a\":\"b\"}}".getBytes(UTF_8), ConfigMap.class)
                        .getBinaryData())
                .containsEntry("a", "b");
    }

    @Test
    void aNestedClassIsPreparedWhenItIsFirstMetAndAsTheUsersMapperSays() {
        List<Class<?>> prepared = new ArrayList<>();
        Codec users = new Codec(mappers.shortTolerations(prepared::add));

        Pod pod = users.decode("{\"spec\":{\"tolerations\":[\"a\"],\"containers\":null}}".getBytes(UTF_8), Pod.class);

        assertThat(pod.getSpec().getTolerations())
                .extracting(Toleration::getKey)
                .containsExactly("a");
        assertThat(pod.getSpec().getContainers()).isEmpty();
        assertThat(prepared).contains(PodSpec.class);
        // Only the mapper for Jackson 3 puts off the classes that it has not met.
        assertThat(prepared.contains(Volume.class)).isEqualTo(UsersMappers.onFabric8Seven());
    }

    record Limits(Integer maxSize) {}

    @Test
    void aMapperThatDoesNotCanonicalizeNamesReadsALongList() throws IOException {
        Codec users = new Codec(mappers.notCanonicalizingNames());
        String item = """
                {"metadata":{"name":"a","managedFields":[{"fieldsV1":{"f:größe":{}}}]},"data":{"a":"%s"}}""".formatted("x".repeat(1000));
        ConfigMap expected = new KubernetesSerialization().unmarshal(item, ConfigMap.class);
        assertThat(list(users, ConfigMap.class, Collections.nCopies(200, item).toArray(String[]::new)))
                .hasSize(200)
                .containsOnly(expected);
    }

    @Test
    void stringsAreSharedWhereverTheyAre() throws IOException {
        String pod = """
                {"metadata":{"name":"a","labels":{"b":"c"},"finalizers":["d"]},"unknown":{"e":["f"]}}""";
        List<Pod> pods = list(codec, Pod.class, pod, pod);
        List<Function<Pod, Object>> places = List.of(
                each -> each.getMetadata().getName(),
                each -> each.getMetadata().getLabels().get("b"),
                each -> each.getMetadata().getFinalizers().get(0),
                each -> ((List<?>) ((Map<?, ?>) each.getAdditionalProperties().get("unknown")).get("e")).get(0));
        places.forEach(place -> assertThat(place.apply(pods.get(0))).isSameAs(place.apply(pods.get(1))));
    }

    @Test
    void aMisfitHasItsWholePathAndTheMetadataThatFits() {
        DecodeException failure = misfit("""
                {"spec":{"containers":[{},{"ports":[{"containerPort":"http"}]}]},"metadata":{"generation":"x",\
                "name":"a","namespace":"ns","finalizers":["f"],"managedFields":[{"manager":"m"}]}}""", Pod.class);
        assertThat(failure.field()).isEqualTo("spec.containers[1].ports[0].containerPort");
        assertThat(failure).hasMessageStartingWith("ns/a does not fit " + Pod.class.getName() + " at spec.containers");
        assertThat(failure.metadata())
                .isEqualTo(new ObjectMetaBuilder()
                        .withName("a")
                        .withNamespace("ns")
                        .withFinalizers("f")
                        .build());
    }

    @Test
    void runningOutOfMemoryIsNotBlamedOnTheObject() {
        for (Class<?> type : List.of(Greedy.class, GreedySetter.class, GreedyRecord.class)) {
            assertThrows(OutOfMemoryError.class, () -> codec.decode("{\"a\":1}".getBytes(UTF_8), type));
        }
    }

    public static final class Greedy {
        public Greedy() {
            throw new OutOfMemoryError("Java heap space");
        }
    }

    public static final class GreedySetter {
        @SuppressWarnings("DoNotCallSuggester") // Jackson calls it.
        public void setA(int a) {
            throw new OutOfMemoryError("Java heap space");
        }
    }

    public record GreedyRecord(int a) {
        public GreedyRecord {
            throw new OutOfMemoryError("Java heap space");
        }
    }

    @Test
    void onlyWhatIsNotJsonIsCalledSo() {
        for (String text : List.of("", "<html>", "{\"metadata\":{\"name\":\"a\"},\"data\":", "{\"data\":nope}")) {
            assertThatExceptionOfType(KubernetesClientException.class)
                    .isThrownBy(() -> codec.decode(text.getBytes(UTF_8), ConfigMap.class))
                    .isNotInstanceOf(DecodeException.class)
                    .withMessageContaining("not JSON");
        }
    }

    @Test
    void aUsersModuleIsObeyed() {
        Codec users = new Codec(mappers.upperCaseStrings());
        assertThat(users.decode("{\"data\":{\"a\":\"b\"}}".getBytes(UTF_8), ConfigMap.class)
                        .getData())
                .containsEntry("a", "B");
    }

    @Test
    void anyFailureOfAValuesOwnReaderIsAMisfit() {
        assertThat(misfit("{\"spec\":{\"hard\":{\"cpu\":\"\"}}}", ResourceQuota.class)
                        .field())
                .isEqualTo("spec.hard.cpu");
    }

    @Test
    void aUsersHandlingOfNullsIsObeyed() {
        byte[] json = "{\"data\":null}".getBytes(UTF_8);
        assertThat(new Codec(mappers.skippingNulls())
                        .decode(json, ConfigMap.class)
                        .getData())
                .isEmpty();
        assertThat(codec.decode(json, ConfigMap.class).getData()).isNull();
    }

    private Map<String, Object> fields(Class<?> type, int depth) {
        Map<String, Object> json = new LinkedHashMap<>();
        for (Field field : type.getDeclaredFields()) {
            JsonProperty name = field.getAnnotation(JsonProperty.class);
            if (name != null && random.nextInt(12) >= depth + 1) {
                json.put(name.value(), value(field.getGenericType(), depth + 1));
            }
        }
        if (random.nextInt(4) == 0) {
            json.put("newer", UNKNOWN_VALUES.get(random.nextInt(UNKNOWN_VALUES.size())));
        }
        return json;
    }

    private Object value(Type type, int depth) {
        if (random.nextInt(15) == 0) {
            return null;
        } else if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            List<Object> items = new ArrayList<>();
            Map<String, Object> entries = new LinkedHashMap<>();
            for (int i = random.nextInt(3); i > 0; i--) {
                items.add(value(arguments[arguments.length - 1], depth + 1));
                entries.put("key" + i, items.get(items.size() - 1));
            }
            return arguments.length == 1 ? items : entries;
        } else if (type == Integer.class || type == Long.class || type == Double.class) {
            return random.nextInt(100);
        } else if (type == Boolean.class) {
            return random.nextBoolean();
        } else if (type == ZonedDateTime.class) {
            return "2031-05-21T07:00:00.000000Z";
        }
        Class<?> plain = (Class<?>) type;
        return switch (plain.getSimpleName()) {
            case "String", "Object", "Quantity", "IntOrString", "Duration", "MicroTime" -> "5m";
            default -> fields(plain, depth);
        };
    }
}
