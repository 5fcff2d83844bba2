package io.kindsmith.runtime.internal.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.kindsmith.runtime.internal.Fabric8Classes;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields behind the getters and setters of one of fabric8's generated models, which do nothing else. */
final class Fabric8Fields {
    private final Map<String, Field> byName = new HashMap<>();

    /** Finds no field in any other class. */
    Fabric8Fields(Class<?> type) {
        if (Fabric8Classes.isModel(type) && type.getSuperclass() == Object.class) {
            for (Field field : type.getDeclaredFields()) {
                JsonProperty name = field.getAnnotation(JsonProperty.class);
                if (name != null && field.trySetAccessible()) {
                    byName.put(name.value(), field);
                }
            }
        }
    }

    /** fabric8's generator annotates both a field and its accessors; its hand-written classes do not. */
    @Nullable
    Field behind(@Nullable Member accessor) {
        JsonProperty name = accessor instanceof Method method ? method.getAnnotation(JsonProperty.class) : null;
        return name == null ? null : byName.get(name.value());
    }
}
