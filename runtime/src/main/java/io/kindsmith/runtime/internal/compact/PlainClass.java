package io.kindsmith.runtime.internal.compact;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.kindsmith.runtime.model.Model;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

/**
 * A class that Jackson would read by storing each JSON field in the Java field of that name: a generated model, or one of
 * fabric8's with no annotation that asks for more.
 */
record PlainClass(
        Constructor<?> constructor,
        Map<String, Property> properties,
        @Nullable Field unknownFields) {
    private static final Set<Class<?>> PLAIN_ANNOTATIONS =
            Set.of(JsonProperty.class, JsonInclude.class, JsonPropertyOrder.class);

    /** A generated model has a private setter for a field that tells null from absent. */
    record Property(Field field, @Nullable Method setter) {
        void set(Object object, @Nullable Object value) {
            try {
                if (setter == null) {
                    field.set(object, value);
                } else {
                    setter.invoke(object, value);
                }
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("The field was made accessible", e);
            }
        }
    }

    /** Returns null if {@code type} is not plain. */
    static @Nullable PlainClass of(Class<?> type) {
        boolean model = type.getSuperclass() == Model.class;
        if (!(model || isFabric8Bean(type)) || Modifier.isAbstract(type.getModifiers()) || asksForMore(type)) {
            return null;
        }
        Map<String, Method> setters = model ? privateSetters(type) : Map.of();
        Map<String, Property> properties = new HashMap<>();
        Field unknownFields = null;
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers())) {
                continue;
            }
            JsonProperty name = field.getAnnotation(JsonProperty.class);
            if (!field.trySetAccessible()) {
                return null;
            } else if (name != null && !name.value().isEmpty() && !asksForMore(field)) {
                properties.put(name.value(), new Property(field, setters.get(name.value())));
            } else if (field.getName().equals("additionalProperties") && field.isAnnotationPresent(JsonIgnore.class)) {
                unknownFields = field;
            } else {
                return null;
            }
        }
        try {
            return model || unknownFields != null
                    ? new PlainClass(type.getConstructor(), properties, unknownFields)
                    : null;
        } catch (NoSuchMethodException e) {
            return null;
        }
    }

    /** Without an annotation of its own, a class inherits the deserializer that picks a class by kind. */
    private static boolean isFabric8Bean(Class<?> type) {
        return Compactor.isFabric8(type)
                && type.getSuperclass() == Object.class
                && type.isAnnotationPresent(JsonDeserialize.class);
    }

    private static boolean asksForMore(AnnotatedElement element) {
        for (Annotation annotation : element.getDeclaredAnnotations()) {
            Class<?> kind = annotation.annotationType();
            boolean plain = annotation instanceof JsonDeserialize reader
                    ? element instanceof Class && reader.using() == ValueDeserializer.None.class
                    : PLAIN_ANNOTATIONS.contains(kind) || !kind.isAnnotationPresent(JacksonAnnotation.class);
            if (!plain) {
                return true;
            }
        }
        return false;
    }

    private static Map<String, Method> privateSetters(Class<?> type) {
        Map<String, Method> setters = new HashMap<>();
        for (Method method : type.getDeclaredMethods()) {
            JsonProperty name =
                    Modifier.isPrivate(method.getModifiers()) ? method.getAnnotation(JsonProperty.class) : null;
            if (name != null && method.trySetAccessible()) {
                setters.put(name.value(), method);
            }
        }
        return setters;
    }

    Object newInstance() {
        try {
            return constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The constructor is public and takes nothing", e);
        }
    }

    @SuppressWarnings("unchecked") // fabric8 declares it so.
    void putUnknown(Object object, String name, @Nullable Object value) {
        if (unknownFields == null) {
            ((Model) object).setAdditionalProperty(name, value);
            return;
        }
        try {
            ((Map<String, @Nullable Object>) unknownFields.get(object)).put(name, value);
        } catch (IllegalAccessException e) {
            throw new LinkageError("The field was made accessible", e);
        }
    }
}
