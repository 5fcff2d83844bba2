package io.kindsmith.runtime.internal.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.kindsmith.runtime.internal.Fabric8Classes;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.deser.BeanDeserializerBuilder;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.impl.MethodProperty;

/**
 * Stores a value in the field of a fabric8 model, which is all that its setter does. Jackson calls each setter through a
 * method handle, for which the JVM generates and compiles a class: about ninety for a list of Pods. Names, values and
 * nulls are still Jackson's to decide.
 */
final class Jackson3FieldProperty extends SettableBeanProperty.Delegating {
    private final Field field;

    private Jackson3FieldProperty(SettableBeanProperty delegate, Field field) {
        super(delegate);
        this.field = field;
    }

    @Override
    protected SettableBeanProperty withDelegate(SettableBeanProperty changed) {
        return new Jackson3FieldProperty(changed, field);
    }

    @Override
    public void deserializeAndSet(JsonParser parser, DeserializationContext context, Object model) {
        Object value = delegate.deserialize(parser, context);
        // The mapper may skip nulls, and a subclass may override the setter.
        if (value == null || model.getClass() != field.getDeclaringClass()) {
            delegate.set(context, model, value);
            return;
        }
        try {
            field.set(model, value);
        } catch (IllegalAccessException | IllegalArgumentException e) {
            _throwAsJacksonE(parser, e, value);
        }
    }

    /** Replaces the properties that have one of fabric8's generated setters, unless another module has replaced them. */
    @SuppressWarnings("serial") // These mappers are never serialized.
    static final class Installer extends ValueDeserializerModifier {
        @Override
        public BeanDeserializerBuilder updateBuilder(
                DeserializationConfig config, BeanDescription.Supplier bean, BeanDeserializerBuilder builder) {
            Class<?> type = bean.getBeanClass();
            if (Fabric8Classes.isModel(type) && type.getSuperclass() == Object.class) {
                Field[] fields = type.getDeclaredFields();
                List<SettableBeanProperty> properties = new ArrayList<>();
                builder.getProperties().forEachRemaining(properties::add);
                for (SettableBeanProperty property : properties) {
                    if (property instanceof MethodProperty
                            && property.getMember().getMember() instanceof Method setter) {
                        Field field = fieldOf(setter, fields);
                        if (field != null && field.trySetAccessible()) {
                            builder.addOrReplaceProperty(new Jackson3FieldProperty(property, field), true);
                        }
                    }
                }
            }
            return builder;
        }

        /** fabric8's generator annotates both a field and its setter; its hand-written classes do not. */
        private static @Nullable Field fieldOf(Method setter, Field[] fields) {
            JsonProperty name = setter.getAnnotation(JsonProperty.class);
            if (name == null) {
                return null;
            }
            for (Field field : fields) {
                JsonProperty fieldName = field.getAnnotation(JsonProperty.class);
                if (fieldName != null && fieldName.value().equals(name.value())) {
                    return field;
                }
            }
            return null;
        }
    }
}
