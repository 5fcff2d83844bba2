package io.kindsmith.codegen.internal.emit.models;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.runtime.copy.DeepCopyable;
import io.kindsmith.runtime.internal.compact.SharedValues;
import io.kindsmith.runtime.internal.json.JsonCodec;
import io.kindsmith.runtime.internal.json.JsonText;
import io.kindsmith.runtime.model.Model;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Sends objects through their generated classes, with fabric8's own serializer. */
public final class RoundTrip {
    /** With doclint, the compiler checks the Javadoc as the javadoc tool would. */
    static final String[] JAVAC_OPTIONS = {"-proc:none", "-Xdoclint:all,-missing"};

    public static final KubernetesSerialization JSON = new KubernetesSerialization();

    private final Map<String, Class<?>> kinds = new HashMap<>();

    RoundTrip(GeneratedProject project) {
        this(project.compile(JAVAC_OPTIONS));
    }

    public RoundTrip(GeneratedProject.Compiled compiled) {
        compiled.code().sources().forEach((path, source) -> {
            if (source.contains("String API_VERSION =")) {
                Class<?> kind = compiled.load(path.replace(".java", "").replace('/', '.'));
                kinds.put(HasMetadata.getApiVersion(kind) + " " + HasMetadata.getKind(kind), kind);
            }
        });
    }

    /** Checks that the runtime reads what fabric8's serializer does. */
    Model read(Map<?, ?> object) {
        String json = JSON.asJson(object);
        Class<?> kind = kinds.get(object.get("apiVersion") + " " + object.get("kind"));
        Model model = (Model) JSON.unmarshal(json, kind);
        Object byRuntime = JsonCodec.standard().read(JsonText.of(json.getBytes(UTF_8)), kind, SharedValues.INSTANCE);
        assertThat(JSON.asJson(byRuntime)).isEqualTo(JSON.asJson(model));
        return model;
    }

    /** Checks that the object and its deep copy are written as it was read, and that they share nothing mutable. */
    public Model assertUnchanged(Map<?, ?> object) {
        Model model = read(object);
        Object copy = ((DeepCopyable<?>) model).deepCopy();

        assertThat(canonical(JSON.unmarshal(JSON.asJson(model), Map.class))).isEqualTo(canonical(object));
        assertThat(JSON.asJson(copy)).isEqualTo(JSON.asJson(model));
        assertThat(copy).isEqualTo(model).hasSameHashCodeAs(model).hasToString(model.toString());
        Set<Object> shared = mutableParts(model, identitySet());
        shared.retainAll(mutableParts(copy, identitySet()));
        assertThat(shared).isEmpty();
        return model;
    }

    private static Object canonical(Object json) {
        if (json instanceof Map<?, ?> map) {
            Map<Object, Object> sorted = new TreeMap<>();
            map.forEach((key, value) -> sorted.put(key, canonical(value)));
            return sorted;
        } else if (json instanceof List<?> list) {
            return list.stream().map(RoundTrip::canonical).toList();
        }
        return json instanceof Number ? new BigDecimal(json.toString()).stripTrailingZeros() : json;
    }

    private static Set<Object> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }

    private static Set<Object> mutableParts(Object value, Set<Object> found) {
        if (value instanceof Collection<?> list) {
            found.add(list);
            list.forEach(item -> mutableParts(item, found));
        } else if (value instanceof Map<?, ?> map) {
            found.add(map);
            map.values().forEach(item -> mutableParts(item, found));
        } else if (value instanceof Model
                || (value != null && value.getClass().getName().startsWith("io.fabric8."))) {
            found.add(value);
            for (Class<?> type = value.getClass(); type != Object.class; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers())) {
                        mutableParts(valueOf(field, value), found);
                    }
                }
            }
        }
        return found;
    }

    private static Object valueOf(Field field, Object owner) {
        try {
            field.setAccessible(true);
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
