package io.kindsmith.codegen.internal.shape.reuse;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.Schema;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Checks that one of fabric8's classes reads and writes back everything that a schema allows. */
final class Fabric8Match {
    private final UserClasses classes;
    private final Map<String, Schema> components;
    private final boolean namesKnown;
    private final Set<Class<?>> enclosing = new HashSet<>();
    private final Set<String> requiredLists = new TreeSet<>();
    private final Set<String> requiredMaps = new TreeSet<>();

    private Fabric8Match(UserClasses classes, Map<String, Schema> components, boolean namesKnown) {
        this.classes = classes;
        this.components = components;
        this.namesKnown = namesKnown;
    }

    /**
     * Returns the class as a field's type, if it fits. Whether the value itself may be null is its owner's concern.
     *
     * @param namesKnown whether the schema is known to be this type. It may then have few of the class's fields, and
     *     newer ones, which the class keeps as additional properties
     */
    static Optional<ExistingClass> of(
            Class<?> model, Schema schema, Map<String, Schema> components, boolean namesKnown, UserClasses classes) {
        Fabric8Match match = new Fabric8Match(classes, components, namesKnown);
        return match.object(schema.resolve(components), model, "")
                ? Optional.of(new ExistingClass(
                        ClassName.get(model), true, List.copyOf(match.requiredLists), List.copyOf(match.requiredMaps)))
                : Optional.empty();
    }

    private boolean value(Schema declared, Type type, String path) {
        Schema schema = declared.resolve(components);
        // fabric8 takes an explicit null for an absent field, and an absent list would get its default.
        if (declared.nullable() || schema.nullable() || hasFilledDefault(declared)) {
            return false;
        }
        if (type instanceof ParameterizedType container) {
            Type[] arguments = container.getActualTypeArguments();
            Schema element = schema.collectionElement();
            boolean list = schema.type() == Schema.Type.ARRAY;
            return element != null
                    && container.getRawType().equals(list ? List.class : Map.class)
                    && value(element, arguments[arguments.length - 1], list ? path : path + "*.");
        }
        return type instanceof Class<?> plain
                && switch (plain.getSimpleName()) {
                    case "String" -> schema.type() == Schema.Type.STRING;
                    case "Boolean" -> schema.type() == Schema.Type.BOOLEAN;
                    case "Long" -> schema.type() == Schema.Type.INTEGER;
                    case "Integer" -> schema.type() == Schema.Type.INTEGER && schema.fitsInInt();
                    case "Quantity" -> declared.isQuantity();
                    case "IntOrString" -> schema.type() == Schema.Type.INT_OR_STRING && !declared.isQuantity();
                    default -> object(schema, plain, path);
                };
    }

    private boolean object(Schema schema, Class<?> model, String path) {
        UserClasses.ModelClass described = classes.describe(model).orElse(null);
        // A field that the class fills in would be added to an object that lacks it.
        if (described == null || !schema.required().containsAll(described.prefilled())) {
            return false;
        }
        Map<String, Type> fields = described.fields();
        if (schema.type() != Schema.Type.OBJECT
                || schema.collectionElement() != null
                || !(namesKnown || resembles(schema, model, fields.keySet(), path.isEmpty()))
                || !enclosing.add(model)) {
            return false;
        }
        for (Map.Entry<String, Schema> property : schema.properties().entrySet()) {
            String name = property.getKey();
            Type type = fields.get(name);
            if (type != null && !value(property.getValue(), type, path + name + ".")) {
                return false;
            }
            if (type instanceof ParameterizedType container && schema.required().contains(name)) {
                (container.getRawType().equals(List.class) ? requiredLists : requiredMaps).add(path + name);
            }
        }
        return enclosing.remove(model);
    }

    /** Tells an older version of the type, which has most of the class's fields, from an unrelated similar one. */
    private static boolean resembles(Schema schema, Class<?> model, Set<String> fields, boolean outermost) {
        Set<String> declared = schema.properties().keySet();
        // controller-gen declares five fields of an embedded ObjectMeta, or none.
        return fields.containsAll(declared)
                && (model.getSimpleName().equals("ObjectMeta")
                        || declared.size() * (outermost ? 2 : 3) >= fields.size());
    }

    private static boolean hasFilledDefault(Schema schema) {
        Object value = schema.keywords().get("default");
        return (value instanceof Collection<?> list && !list.isEmpty())
                || (value instanceof Map<?, ?> map && !map.isEmpty() && schema.collectionElement() != null);
    }
}
