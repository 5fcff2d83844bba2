package io.kindsmith.runtime.internal.json;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.TolerationBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

final class Jackson3UsersMappers implements UsersMappers {
    private static KubernetesSerialization of(JsonMapper.Builder builder) {
        return UsersMappers.serialization(ObjectMapper.class, builder.build());
    }

    @Override
    public KubernetesSerialization ignoringUnknownFields() {
        return of(JsonMapper.builderWithJackson2Defaults().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES));
    }

    @Override
    public KubernetesSerialization snakeCase(boolean explicitNamesToo) {
        return of(JsonMapper.builder()
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .configure(MapperFeature.ALLOW_EXPLICIT_PROPERTY_RENAMING, explicitNamesToo));
    }

    @Override
    public KubernetesSerialization shortTolerations(Consumer<Class<?>> prepared) {
        @SuppressWarnings("serial")
        SimpleModule module = new SimpleModule()
                .addDeserializer(Toleration.class, new ValueDeserializer<Toleration>() {
                    @Override
                    public Toleration deserialize(JsonParser parser, DeserializationContext context) {
                        return new TolerationBuilder()
                                .withKey(parser.getString())
                                .build();
                    }
                })
                .setDeserializerModifier(new ValueDeserializerModifier() {
                    @Override
                    public ValueDeserializer<?> modifyDeserializer(
                            DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> found) {
                        prepared.accept(bean.getBeanClass());
                        return found;
                    }
                });
        return of(JsonMapper.builder()
                .addModule(module)
                .withConfigOverride(
                        List.class, list -> list.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY))));
    }

    @Override
    public KubernetesSerialization notCanonicalizingNames() {
        return of(JsonMapper.builder(JsonFactory.builder()
                .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                .build()));
    }

    @Override
    public KubernetesSerialization upperCaseStrings() {
        return of(JsonMapper.builder()
                .addModule(new SimpleModule().addDeserializer(String.class, new ValueDeserializer<>() {
                    @Override
                    public String deserialize(JsonParser parser, DeserializationContext context) {
                        return parser.getString().toUpperCase(Locale.ROOT);
                    }
                })));
    }

    @Override
    public KubernetesSerialization skippingNulls() {
        return of(JsonMapper.builder().changeDefaultNullHandling(nulls -> nulls.withValueNulls(Nulls.SKIP)));
    }

    @Override
    public KubernetesSerialization withMixIn(Class<?> type, Class<?> mixIn) {
        return of(JsonMapper.builder().addMixIn(type, mixIn));
    }

    @Override
    public Class<?> nodeClass() {
        return JsonNode.class;
    }
}
