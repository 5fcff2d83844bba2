package io.kindsmith.codegen.internal.shape.reuse;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.classpath.Fabric8Names;
import io.kindsmith.codegen.internal.classpath.UserClassLoader;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** The classes that generated code will be compiled against. Of those, only fabric8's models are ever loaded. */
public final class UserClasses implements AutoCloseable {
    /**
     * One of fabric8's models.
     *
     * @param fields their types, by JSON name
     * @param prefilled the fields that a new instance has a value for, as every kind has for {@code apiVersion}
     */
    record ModelClass(Map<String, Type> fields, Set<String> prefilled) {}

    private final UserClassLoader loader;
    private final List<Path> sourceRoots;
    private final Map<Class<?>, Optional<ModelClass>> described = new HashMap<>();

    public UserClasses(List<Path> classPath, List<Path> sourceRoots) {
        this.loader = new UserClassLoader(classPath);
        this.sourceRoots = sourceRoots;
    }

    /** Finds a class, which may be nested, by its qualified name. */
    public Optional<ClassName> find(String qualifiedName) {
        String name = qualifiedName.replace('$', '.');
        if (!SourceVersion.isName(name)) {
            return Optional.empty();
        }
        List<String> parts = List.of(name.split("\\.", -1));
        for (int top = parts.size() - 1; top > 0; top--) {
            String file = String.join("/", parts.subList(0, top + 1));
            List<String> nested = parts.subList(top + 1, parts.size());
            String binary = nested.isEmpty() ? file : file + "$" + String.join("$", nested);
            if (loader.getResource(binary + ".class") != null
                    || sourceRoots.stream().anyMatch(root -> Files.isRegularFile(root.resolve(file + ".java")))) {
                return Optional.of(ClassName.get(
                        String.join(".", parts.subList(0, top)), parts.get(top), nested.toArray(String[]::new)));
            }
        }
        return Optional.empty();
    }

    /** Loads a class of fabric8's by its name below the models' package, such as {@code apps.DeploymentSpec}. */
    Optional<Class<?>> model(String name) {
        try {
            return Optional.of(Class.forName(Fabric8Names.MODEL_PACKAGE + "." + name, false, loader));
        } catch (ClassNotFoundException | LinkageError absent) {
            return Optional.empty();
        }
    }

    /** Returns nothing for a class that is no plain model with room for unknown fields. */
    Optional<ModelClass> describe(Class<?> model) {
        return described.computeIfAbsent(model, UserClasses::read);
    }

    private static Optional<ModelClass> read(Class<?> model) {
        if (!Fabric8Names.isKubernetesModel(model.getName()) || model.getSuperclass() != Object.class) {
            return Optional.empty();
        }
        try {
            model.getMethod("getAdditionalProperties");
            Object fresh = model.getConstructor().newInstance();
            Map<String, Type> fields = new TreeMap<>();
            Set<String> prefilled = new HashSet<>();
            for (Field field : model.getDeclaredFields()) {
                for (Annotation annotation : field.getAnnotations()) {
                    if (annotation.annotationType().getSimpleName().equals("JsonProperty")) {
                        Object name =
                                annotation.annotationType().getMethod("value").invoke(annotation);
                        fields.put(String.valueOf(name), field.getGenericType());
                        field.setAccessible(true);
                        if (!isEmpty(field.get(fresh))) {
                            prefilled.add(String.valueOf(name));
                        }
                    }
                }
            }
            return Optional.of(new ModelClass(fields, prefilled));
        } catch (ReflectiveOperationException | LinkageError unusable) {
            return Optional.empty();
        }
    }

    private static boolean isEmpty(@Nullable Object value) {
        return value == null
                || (value instanceof Collection<?> collection && collection.isEmpty())
                || (value instanceof Map<?, ?> map && map.isEmpty());
    }

    @Override
    public void close() {
        loader.close();
    }
}
