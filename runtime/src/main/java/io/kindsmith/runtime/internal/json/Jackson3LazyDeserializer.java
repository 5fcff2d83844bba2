package io.kindsmith.runtime.internal.json;

import io.kindsmith.runtime.internal.Fabric8Classes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.AnnotationIntrospector;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.BeanDeserializerBuilder;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueDeserializerModifier;

/**
 * Finds Jackson's deserializer for a field when an object first has that field. Otherwise Jackson prepares every class
 * that a kind could hold before it reads the first object, which for a Pod is over a hundred.
 */
final class Jackson3LazyDeserializer extends ValueDeserializer<Object> {
    private final SettableBeanProperty property;
    private volatile @Nullable ValueDeserializer<?> found;

    private Jackson3LazyDeserializer(SettableBeanProperty property) {
        this.property = property;
    }

    @Override
    public @Nullable Object deserialize(JsonParser parser, DeserializationContext context) {
        return find(context).deserialize(parser, context);
    }

    @Override
    public @Nullable Object getNullValue(DeserializationContext context) {
        return find(context).getNullValue(context);
    }

    @Override
    public @Nullable Object getEmptyValue(DeserializationContext context) {
        return find(context).getEmptyValue(context);
    }

    private ValueDeserializer<?> find(DeserializationContext context) {
        ValueDeserializer<?> deserializer = found;
        if (deserializer == null) {
            JavaType type = property.getType();
            deserializer = context.handlePrimaryContextualization(
                    context.findNonContextualValueDeserializer(type), property, type);
            found = deserializer;
        }
        return deserializer;
    }

    /** Gives one to each field that holds models within a model, unless Jackson must know its deserializer at once. */
    @SuppressWarnings("serial") // These mappers are never serialized.
    static final class Installer extends ValueDeserializerModifier {
        @Override
        public BeanDeserializerBuilder updateBuilder(
                DeserializationConfig config, BeanDescription.Supplier bean, BeanDeserializerBuilder builder) {
            if (isModel(config, bean.getType())) {
                List<SettableBeanProperty> properties = new ArrayList<>();
                builder.getProperties().forEachRemaining(properties::add);
                for (SettableBeanProperty property : properties) {
                    if (isModel(config, property.getType()) && isPlain(config, property)) {
                        builder.addOrReplaceProperty(
                                property.withValueDeserializer(new Jackson3LazyDeserializer(property)), true);
                    }
                }
            }
            return builder;
        }

        /** A mix-in can ask for anything, so its class is left alone. */
        private static boolean isModel(DeserializationConfig config, JavaType type) {
            Class<?> raw = (type.isContainerType() ? type.getContentType() : type).getRawClass();
            return (Fabric8Classes.isModel(raw) || raw.isAnnotationPresent(PreparedOnDemand.class))
                    && config.findMixInClassFor(raw) == null;
        }

        private static boolean isPlain(DeserializationConfig config, SettableBeanProperty property) {
            AnnotationIntrospector annotations = config.getAnnotationIntrospector();
            return !property.hasValueDeserializer()
                    && !property.hasValueTypeDeserializer()
                    && !property.isCreatorProperty()
                    && property.getMetadata().getMergeInfo() == null
                    && annotations.findUnwrappingNameTransformer(config, property.getMember()) == null
                    && annotations.findDeserializationConverter(config, property.getMember()) == null;
        }
    }
}
