package io.kindsmith.codegen.internal.input.java;

import io.kindsmith.codegen.internal.classpath.Fabric8Names;
import io.kindsmith.codegen.internal.classpath.UserClassLoader;
import io.kindsmith.codegen.internal.model.GroupVersion;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Asks the project's own fabric8 for its kinds and its plurals, so that they are right for whichever version it uses.
 * Only fabric8's classes are loaded, and no model class is initialised.
 */
final class Fabric8 implements Closeable {
    static final String MODEL = Fabric8Names.MODEL_PACKAGE + ".";
    static final String MISSING = "fabric8 is not on the class path: add the dependency io.kindsmith:kindsmith-runtime";

    /** A class that fabric8 knows by its apiVersion and kind. */
    record Model(Class<?> type, GroupVersion groupVersion, String kind) {
        String id() {
            return groupVersion + "/" + kind;
        }
    }

    private final UserClassLoader loader;

    Fabric8(List<Path> classPath) {
        loader = new UserClassLoader(classPath);
    }

    boolean isPresent() {
        return loader.findResource(MODEL.replace('.', '/') + "HasMetadata.class") != null;
    }

    /** Returns one class for each id, in the order of the ids. */
    Collection<Model> models() throws IOException {
        Set<String> names = new TreeSet<>();
        for (URL list : Collections.list(loader.findResources(Fabric8Names.SERVICE_FILE))) {
            URLConnection connection = list.openConnection();
            // A cached connection would keep the jar open after the build.
            connection.setUseCaches(false);
            try (InputStream in = connection.getInputStream()) {
                new String(in.readAllBytes(), StandardCharsets.UTF_8)
                        .lines()
                        .map(line -> line.replaceFirst("#.*", "").strip())
                        .filter(Fabric8Names::isFabric8)
                        .forEach(names::add);
            }
        }
        Class<?> hasMetadata = load(MODEL + "HasMetadata");
        Map<String, Model> models = new TreeMap<>();
        for (String name : names) {
            Class<?> type = load(name);
            String version = hasMetadata.isAssignableFrom(type) ? ask("getVersion", type) : null;
            if (version != null) {
                GroupVersion groupVersion = new GroupVersion(Objects.toString(ask("getGroup", type), ""), version);
                Model model = new Model(type, groupVersion, Objects.requireNonNull(ask("getKind", type)));
                models.putIfAbsent(model.id(), model);
            }
        }
        return models.values();
    }

    boolean isNamespaced(Model model) {
        return load(MODEL + "Namespaced").isAssignableFrom(model.type());
    }

    boolean hasStatus(Model model) {
        return Arrays.stream(model.type().getMethods())
                .anyMatch(method -> method.getName().equals("getStatus"));
    }

    String plural(Model model) {
        return Objects.requireNonNull(ask("getPlural", model.type()));
    }

    /** Returns the plural that fabric8's client and its CRD generator both make of a singular. */
    String pluralize(String singular) {
        return Objects.requireNonNull(call("io.fabric8.kubernetes.api.Pluralize", "toPlural", String.class, singular));
    }

    private @Nullable String ask(String method, Class<?> type) {
        return call(MODEL + "HasMetadata", method, Class.class, type);
    }

    private @Nullable String call(String owner, String method, Class<?> parameter, Object argument) {
        try {
            return (String) load(owner).getMethod(method, parameter).invoke(null, argument);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The project's fabric8 cannot answer " + method + "(" + argument + ")", e);
        }
    }

    private Class<?> load(String name) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException | LinkageError e) {
            throw new IllegalStateException("Cannot load " + name + " from the project's class path: " + e, e);
        }
    }

    @Override
    public void close() {
        loader.close();
    }
}
