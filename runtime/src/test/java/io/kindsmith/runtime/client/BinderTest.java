package io.kindsmith.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.Nulls;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResource;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kindsmith.runtime.model.Model;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** The codec's binder must read what Jackson alone reads, and refuse what it refuses. */
class BinderTest {
    private static final List<Object> MISFITS =
            List.of("7Gi", "", "7", 7, 1.5, 1L << 40, true, List.of(), List.of("a"), Map.of(), Map.of("a", 1));

    private final Codec codec = Codec.standard();
    private final Random random = new Random(1);

    @Test
    void everyKindOfFabric8sIsReadAsJacksonReadsIt() {
        List<Class<?>> kinds = new ArrayList<>();
        ServiceLoader.load(KubernetesResource.class).stream().forEach(kind -> kinds.add(kind.type()));
        kinds.removeIf(kind -> !HasMetadata.class.isAssignableFrom(kind));
        int read = 0;
        int refused = 0;
        for (Class<?> kind : kinds) {
            for (int round = 0; round < 12; round++) {
                byte[] json = JsonMapper.shared().writeValueAsBytes(fields(kind, 0, round < 4 ? 0 : 0.05));
                Object expected = byJackson(json, kind);
                Object actual = byBinder(json, kind);
                assertThat(codec.encode(actual))
                        .as(() -> new String(json, UTF_8))
                        .isEqualTo(codec.encode(expected));
                if (round < 4) {
                    // Only here, because a quantity that was read from a misfit throws when it is compared.
                    assertThat(actual).isEqualTo(expected);
                }
                read += kind.isInstance(expected) ? 1 : 0;
                refused += kind.isInstance(expected) ? 0 : 1;
            }
        }
        assertThat(kinds).hasSizeGreaterThan(150);
        assertThat(List.of(read, refused)).allMatch(count -> count > 2 * kinds.size());
    }

    @Test
    void aUsersModuleIsStillObeyed() {
        SimpleModule upperCase = new SimpleModule().addDeserializer(String.class, new ValueDeserializer<>() {
            @Override
            public String deserialize(JsonParser parser, DeserializationContext context) {
                return parser.getString().toUpperCase(Locale.ROOT);
            }
        });
        Codec users = new Codec(new KubernetesSerialization(
                JsonMapper.builder().addModule(upperCase).build(), false));
        assertThat(users.decode("{\"data\":{\"a\":\"b\"}}".getBytes(UTF_8), ConfigMap.class)
                        .getData())
                .containsEntry("a", "B");
    }

    @Test
    void anyFailureOfAValuesOwnReaderIsAMisfit() {
        byte[] json = "{\"spec\":{\"hard\":{\"cpu\":\"\"}}}".getBytes(UTF_8);
        assertThat(assertThrows(DecodeException.class, () -> codec.decode(json, ResourceQuota.class))
                        .field())
                .isEqualTo("spec.hard.cpu");
    }

    @Test
    void aUsersHandlingOfNullsIsStillObeyed() {
        byte[] json = "{\"data\":null}".getBytes(UTF_8);
        JsonMapper skipping = JsonMapper.builder()
                .changeDefaultNullHandling(nulls -> nulls.withValueNulls(Nulls.SKIP))
                .build();
        assertThat(new Codec(new KubernetesSerialization(skipping, false))
                        .decode(json, ConfigMap.class)
                        .getData())
                .isEmpty();
        assertThat(codec.decode(json, ConfigMap.class).getData()).isNull();
    }

    /** As generated, with a field of a user's class whose deserializer expects a string. */
    @SuppressWarnings("serial")
    public static final class Labelled extends Model {
        @JsonProperty("label")
        private Label label;

        @Override
        protected List<String> fieldNames() {
            return List.of("label");
        }

        @Override
        protected Object[] fieldValues() {
            return new Object[] {label};
        }
    }

    @JsonDeserialize(using = LabelReader.class)
    record Label(String text) {}

    static final class LabelReader extends ValueDeserializer<Label> {
        @Override
        public Label deserialize(JsonParser parser, DeserializationContext context) {
            return new Label(parser.getString());
        }
    }

    @Test
    void aValueThatItsDeserializerLeavesHalfReadIsAMisfit() {
        assertThat(codec.decode("{\"label\":\"a\"}".getBytes(UTF_8), Labelled.class).label)
                .isEqualTo(new Label("a"));
        assertThat(assertThrows(
                        DecodeException.class,
                        () -> codec.decode("{\"label\":[\"a\",\"b\"]}".getBytes(UTF_8), Labelled.class)))
                .hasMessageContaining("did not read its whole value");
    }

    private Object byBinder(byte[] json, Class<?> kind) {
        try {
            return codec.decode(json, kind);
        } catch (DecodeException e) {
            return refusal(e);
        }
    }

    private Object byJackson(byte[] json, Class<?> kind) {
        try {
            return codec.reader(kind).readValue(json);
        } catch (JacksonException e) {
            return refusal(codec.misfit(codec.tree(json, 0, json.length), kind, e, null));
        }
    }

    /** The binder names the whole path, where fabric8's module may cut Jackson's short. */
    private static String refusal(DecodeException failure) {
        return "refused within " + failure.field().replaceFirst("[.\\[].*", "");
    }

    private Map<String, Object> fields(Class<?> type, int depth, double misfits) {
        Map<String, Object> json = new LinkedHashMap<>();
        for (Field field : type.getDeclaredFields()) {
            JsonProperty name = field.getAnnotation(JsonProperty.class);
            if (name != null && random.nextInt(12) >= depth + 1) {
                json.put(name.value(), value(field.getGenericType(), depth + 1, misfits));
            }
        }
        if (random.nextInt(4) == 0) {
            json.put("newer", MISFITS.get(random.nextInt(MISFITS.size())));
        }
        return json;
    }

    private Object value(Type type, int depth, double misfits) {
        if (random.nextInt(15) == 0) {
            return null;
        } else if (random.nextDouble() < misfits) {
            return MISFITS.get(random.nextInt(MISFITS.size()));
        } else if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            List<Object> items = new ArrayList<>();
            Map<String, Object> entries = new LinkedHashMap<>();
            for (int i = random.nextInt(3); i > 0; i--) {
                items.add(value(arguments[arguments.length - 1], depth + 1, misfits));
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
            default -> fields(plain, depth, misfits);
        };
    }
}
