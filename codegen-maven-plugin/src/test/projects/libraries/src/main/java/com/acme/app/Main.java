package com.acme.app;

import com.acme.DeepCopy;
import com.acme.Scheme;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Copies one object of each kind, and compares the two field by field. */
public class Main {
    public static void main(String[] args) throws Exception {
        KubernetesSerialization json = new KubernetesSerialization();
        try (InputStream in = Main.class.getResourceAsStream("/objects.yaml")) {
            for (HasMetadata source : Scheme.decode(new String(in.readAllBytes(), StandardCharsets.UTF_8))) {
                HasMetadata copy = DeepCopy.of(source);
                compare(source, copy, source.getKind());
                check(json.asJson(source).equals(json.asJson(copy)), source.getKind() + " is written differently");
                System.out.println("copied " + copy.getClass().getSimpleName());
            }
        }
    }

    private static void compare(Object source, Object copy, String path) throws IllegalAccessException {
        if (source == null
                || source instanceof Enum
                || source.getClass().getName().matches("java\\.lang\\..*|.*\\.(TextNode|JsonNodeFactory)")) {
            check(Objects.equals(source, copy), path + " differs");
            return;
        }
        check(source != copy, path + " is shared");
        if (source instanceof Map<?, ?> map) {
            compareAll(map.keySet(), ((Map<?, ?>) copy).keySet(), path);
            compareAll(map.values(), ((Map<?, ?>) copy).values(), path);
        } else if (source instanceof Collection<?> collection) {
            compareAll(collection, (Collection<?>) copy, path);
        }
        for (Class<?> type = source.getClass(); !type.getName().startsWith("java."); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    compare(field.get(source), field.get(copy), path + "." + field.getName());
                }
            }
        }
    }

    private static void compareAll(Collection<?> source, Collection<?> copy, String path)
            throws IllegalAccessException {
        check(source.size() == copy.size(), path + " has another size");
        List<?> copies = new ArrayList<>(copy);
        int index = 0;
        for (Object element : source) {
            compare(element, copies.get(index), path + "[" + index++ + "]");
        }
    }

    private static void check(boolean holds, String complaint) {
        if (!holds) {
            throw new AssertionError(complaint);
        }
    }
}
