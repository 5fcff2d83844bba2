package io.kindsmith.codegen.internal.shape.reuse;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.classpath.Fabric8Names;
import io.kindsmith.codegen.internal.model.Schema;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises Kubernetes' own types in a schema, and answers with the user's fabric8's classes for them. */
public final class KubernetesTypes {
    private static final Pattern COMPONENT = Pattern.compile(
            "io\\.k8s\\.(?:api\\.(?<group>\\w+)|apimachinery\\.pkg\\.apis\\.meta)\\.(?<version>v\\w+)\\.(?<name>\\w+)");

    /** With this many fields, an exact match of their names identifies a type, whatever field holds it. */
    private static final int DISTINCTIVE_FIELDS = 5;

    private final boolean enabled;
    private final UserClasses classes;

    /** Every type within the known ones, by its fields, with the names of the fields that Kubernetes holds it in. */
    private final Map<Set<String>, Map<Class<?>, Set<String>>> nested = new HashMap<>();

    public KubernetesTypes(boolean enabled, UserClasses classes) {
        this.enabled = enabled;
        this.classes = classes;
        if (enabled) {
            KnownType.ALL.forEach(known -> classes.model(known.model()).ifPresent(model -> index(model, "")));
        }
    }

    /** Returns the class for an object that a CRD spells out in the field {@code fieldName}, if there surely is one. */
    public Optional<ExistingClass> match(String fieldName, Schema schema, Map<String, Schema> components) {
        if (!enabled) {
            return Optional.empty();
        }
        if (schema.embeddedResource()) {
            boolean opaque = schema.preservesUnknownFields()
                    && Set.of("apiVersion", "kind", "metadata")
                            .containsAll(schema.properties().keySet());
            return opaque ? plain("GenericKubernetesResource") : Optional.empty();
        }
        Stream<Class<?>> known = KnownType.ALL.stream()
                .filter(type -> type.describes(fieldName, schema))
                .flatMap(type -> classes.model(type.model()).stream());
        return Stream.concat(known, exactMatches(fieldName, schema.properties().keySet()))
                .flatMap(model -> Fabric8Match.of(model, schema, components, false, classes).stream())
                .findFirst();
    }

    /** Returns the class for a component such as {@code io.k8s.api.core.v1.Container}. */
    public Optional<ExistingClass> component(String name, Schema schema, Map<String, Schema> components) {
        Matcher parts = COMPONENT.matcher(name);
        if (!enabled || !parts.matches()) {
            return Optional.empty();
        }
        String group = parts.group("group");
        String version = parts.group("version");
        String simple = parts.group("name");
        // fabric8 has no package for the core group, and none for the version in the oldest groups.
        List<String> models = List.of(group + "." + version + "." + simple);
        if (version.equals("v1")) {
            models = group == null || group.equals("core")
                    ? List.of(simple)
                    : List.of(models.get(0), group + "." + simple);
        }
        return models.stream()
                .flatMap(model -> classes.model(model).stream())
                .flatMap(model -> Fabric8Match.of(model, schema, components, true, classes).stream())
                .findFirst();
    }

    /** Returns the class of fabric8's that a place had before, if it still holds every value that the schema allows. */
    public Optional<ExistingClass> keep(String qualifiedName, Schema schema, Map<String, Schema> components) {
        String prefix = Fabric8Names.MODEL_PACKAGE + ".";
        if (!enabled || !qualifiedName.startsWith(prefix)) {
            return Optional.empty();
        }
        String name = qualifiedName.substring(prefix.length());
        return switch (name) {
            case "Quantity" -> quantity(schema);
            case "GenericKubernetesResource" -> schema.embeddedResource() ? plain(name) : Optional.empty();
            default -> classes.model(name).flatMap(model -> Fabric8Match.of(model, schema, components, true, classes));
        };
    }

    public Optional<ExistingClass> quantity(Schema schema) {
        return schema.isQuantity() ? plain("Quantity") : Optional.empty();
    }

    public Optional<ExistingClass> objectMeta() {
        return plain("ObjectMeta");
    }

    /** Adds the required lists and maps to a class that the user chose, if it is fabric8's and the schema fits it. */
    public ExistingClass withRequiredPaths(ExistingClass existing, Schema schema, Map<String, Schema> components) {
        if (!existing.fabric8()) {
            return existing;
        }
        return classes.model(existing.type().reflectionName().substring(Fabric8Names.MODEL_PACKAGE.length() + 1))
                .flatMap(model -> Fabric8Match.of(model, schema, components, true, classes))
                .orElse(existing);
    }

    private Optional<ExistingClass> plain(String name) {
        return enabled
                ? Optional.of(
                        new ExistingClass(ClassName.get(Fabric8Names.MODEL_PACKAGE, name), true, List.of(), List.of()))
                : Optional.empty();
    }

    /** Returns the only type with exactly these fields. A small one must also be held in a field of the usual name. */
    private Stream<Class<?>> exactMatches(String fieldName, Set<String> fields) {
        if (fields.size() < 2 || fields.equals(Set.of("name", "value"))) {
            return Stream.empty();
        }
        Map<Class<?>, Set<String>> same = nested.getOrDefault(fields, Map.of());
        boolean distinctive = same.size() == 1 && fields.size() >= DISTINCTIVE_FIELDS;
        List<Class<?>> exactMatches = same.entrySet().stream()
                .filter(match -> distinctive || match.getValue().contains(fieldName))
                .<Class<?>>map(Map.Entry::getKey)
                .toList();
        return exactMatches.size() == 1 ? exactMatches.stream() : Stream.empty();
    }

    private void index(Type type, String fieldName) {
        if (type instanceof ParameterizedType container) {
            Type[] arguments = container.getActualTypeArguments();
            index(arguments[arguments.length - 1], fieldName);
        } else if (type instanceof Class<?> model) {
            classes.describe(model).map(UserClasses.ModelClass::fields).ifPresent(fields -> {
                Set<String> names = nested.computeIfAbsent(Set.copyOf(fields.keySet()), unused -> new LinkedHashMap<>())
                        .computeIfAbsent(model, unused -> new HashSet<>());
                boolean first = names.isEmpty();
                names.add(fieldName);
                if (first) {
                    fields.forEach((name, field) -> index(field, name));
                }
            });
        }
    }
}
