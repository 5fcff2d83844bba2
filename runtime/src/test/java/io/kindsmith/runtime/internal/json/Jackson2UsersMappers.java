package io.kindsmith.runtime.internal.json;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.TolerationBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

final class Jackson2UsersMappers implements UsersMappers {
    private static KubernetesSerialization of(JsonMapper.Builder builder) {
        return UsersMappers.serialization(ObjectMapper.class, builder.build());
    }

    @Override
    public KubernetesSerialization ignoringUnknownFields() {
        return of(JsonMapper.builder().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES));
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
                .addDeserializer(Toleration.class, new JsonDeserializer<Toleration>() {
                    @Override
                    public Toleration deserialize(JsonParser parser, DeserializationContext context)
                            throws IOException {
                        return new TolerationBuilder().withKey(parser.getText()).build();
                    }
                })
                .setDeserializerModifier(new BeanDeserializerModifier() {
                    @Override
                    public JsonDeserializer<?> modifyDeserializer(
                            DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> found) {
                        prepared.accept(bean.getBeanClass());
                        return found;
                    }
                });
        return of(JsonMapper.builder()
                .addModule(module)
                .withConfigOverride(
                        List.class, list -> list.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY))));
    }

    @Override
    public KubernetesSerialization notCanonicalizingNames() {
        return of(JsonMapper.builder(JsonFactory.builder()
                .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                .build()));
    }

    @Override
    public KubernetesSerialization upperCaseStrings() {
        return of(JsonMapper.builder()
                .addModule(new SimpleModule().addDeserializer(String.class, new JsonDeserializer<>() {
                    @Override
                    public String deserialize(JsonParser parser, DeserializationContext context) throws IOException {
                        return parser.getText().toUpperCase(Locale.ROOT);
                    }
                })));
    }

    @Override
    public KubernetesSerialization skippingNulls() {
        return of(JsonMapper.builder().defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.SKIP)));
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
