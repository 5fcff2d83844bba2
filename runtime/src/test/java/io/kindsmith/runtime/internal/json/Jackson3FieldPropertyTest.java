package io.kindsmith.runtime.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Locale;
import org.junit.jupiter.api.condition.DisabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

@DisabledIf("io.kindsmith.runtime.internal.json.UsersMappers#onFabric8Seven")
class Jackson3FieldPropertyTest {
    private static final String POD = """
            {"kind": null, "metadata": {"name": "a", "labels": {"b": "c"}, "finalizers": null, "generation": 2},
             "spec": {"hostNetwork": true, "newer": 1, "containers": [
               {"name": "d", "ports": [{"containerPort": 80}], "resources": {"limits": {"cpu": "1"}}}]}}
            """;

    static class LoudContainer extends Container {
        private static final long serialVersionUID = 1;

        @Override
        public void setName(String name) {
            super.setName(name.toUpperCase(Locale.ROOT));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SET", "SKIP", "AS_EMPTY"})
    void readsWhatJacksonAloneDoes(Nulls nulls) {
        JsonMapper jackson = JsonMapper.builder()
                .changeDefaultNullHandling(any -> JsonSetter.Value.forValueNulls(nulls))
                .build();
        assertThat(withFields(jackson).readValue(POD, Pod.class)).isEqualTo(jackson.readValue(POD, Pod.class));
    }

    @ParameterizedTest
    @ValueSource(classes = {Container.class, LoudContainer.class})
    void callsTheSetterOfASubclass(Class<?> declared) {
        Container container = withFields(new JsonMapper())
                .readerFor(declared)
                .withValueToUpdate(new LoudContainer())
                .readValue("{\"name\": \"a\"}");
        assertThat(container.getName()).isEqualTo("A");
    }

    private static JsonMapper withFields(JsonMapper mapper) {
        return mapper.rebuild()
                .addModule(new SimpleModule().setDeserializerModifier(new Jackson3FieldProperty.Installer()))
                .build();
    }
}
