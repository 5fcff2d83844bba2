package io.kindsmith.runtime.internal.compact;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Quantity;
import io.kindsmith.runtime.internal.Fabric8Classes;
import io.kindsmith.runtime.model.Model;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Shrinks an object that nobody will change again. It stays equal to what it was, and its deep copies are modifiable.
 *
 * <p>Each of fabric8's model objects has a map for unknown fields, which is nearly always empty and is often larger
 * than the object. Those maps become one unmodifiable map, as does each {@code fieldsV1}, and lists lose their spare
 * room. Only fabric8's and generated classes are entered: what a hand-written class holds is its own affair.
 */
public final class Compactor {
    private static final ClassValue<Plan> PLANS = new ClassValue<>() {
        @Override
        protected Plan computeValue(Class<?> type) {
            return new Plan(type);
        }
    };

    private Compactor() {}

    /** Shrinks {@code object} in place. */
    public static void compact(HasMetadata object) {
        if (!(object instanceof Model) && !Fabric8Classes.isModel(object.getClass())) {
            visit(object.getMetadata());
        } else {
            visit(object);
        }
    }

    private static void visit(@Nullable Object value) {
        if (value == null || value instanceof String) {
            return;
        }
        if (value instanceof ArrayList<?> list) {
            if (!list.isEmpty()) {
                list.trimToSize();
                for (int i = 0; i < list.size(); i++) {
                    visit(list.get(i));
                }
            }
        } else if (value instanceof LinkedHashMap<?, ?> map) {
            // Unlike values(), forEach leaves no view object behind in the map.
            map.forEach((key, element) -> visit(element));
        } else {
            if (value instanceof Quantity quantity) {
                shareStrings(quantity);
            }
            PLANS.get(value.getClass()).apply(value);
        }
    }

    /** A quantity cuts its text in two, so its strings are not the parser's. */
    private static void shareStrings(Quantity quantity) {
        if (quantity.getAmount() != null && quantity.getFormat() != null) {
            quantity.setAmount(StringTable.SHARED.share(quantity.getAmount()));
            quantity.setFormat(StringTable.SHARED.share(quantity.getFormat()));
        }
    }

    private static final class Plan {
        private final Field[] children;
        private final @Nullable Field unknownFields;

        Plan(Class<?> type) {
            List<Field> found = new ArrayList<>();
            Field unknown = null;
            if (Fabric8Classes.isModel(type) || type.getSuperclass() == Model.class) {
                for (Field field : type.getDeclaredFields()) {
                    if (mayHoldObjects(field) && field.trySetAccessible()) {
                        if (Fabric8Classes.isModel(type)
                                && field.getName().equals("additionalProperties")
                                && isSettableMap(field)) {
                            unknown = field;
                        } else {
                            found.add(field);
                        }
                    }
                }
            }
            children = found.toArray(Field[]::new);
            unknownFields = unknown;
        }

        private static boolean mayHoldObjects(Field field) {
            Class<?> type = field.getType();
            return !Modifier.isStatic(field.getModifiers())
                    && !type.isPrimitive()
                    && !type.getPackageName().equals("java.lang");
        }

        private static boolean isSettableMap(Field field) {
            return field.getType() == Map.class && !Modifier.isFinal(field.getModifiers());
        }

        void apply(Object object) {
            try {
                for (Field child : children) {
                    visit(child.get(object));
                }
                if (unknownFields != null) {
                    Object map = unknownFields.get(object);
                    if (map instanceof EditableFieldSet fields) {
                        unknownFields.set(object, fields.content());
                    } else if (map instanceof HashMap<?, ?> plain && plain.isEmpty()) {
                        unknownFields.set(object, Collections.emptyMap());
                    }
                }
            } catch (IllegalAccessException e) {
                throw new LinkageError("The field was made accessible", e);
            }
        }
    }
}
