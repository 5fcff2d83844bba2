package io.kindsmith.runtime.internal.json;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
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
            Fabric8Fields fields = new Fabric8Fields(bean.getBeanClass());
            List<SettableBeanProperty> properties = new ArrayList<>();
            builder.getProperties().forEachRemaining(properties::add);
            for (SettableBeanProperty property : properties) {
                Field field = property instanceof MethodProperty
                        ? fields.behind(property.getMember().getMember())
                        : null;
                if (field != null) {
                    builder.addOrReplaceProperty(new Jackson3FieldProperty(property, field), true);
                }
            }
            return builder;
        }
    }
}
