package io.kindsmith.runtime.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.Version;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class GenericResourceTest {
    /** docs/models.md lists these. */
    private static final Set<String> DROPPED_ON_8 = Set.of(
            "plural",
            "singular",
            "fullResourceName",
            "finalizers",
            "markedForDeletion",
            "additionalProperties",
            "additionalPropertiesNode");

    @Test
    void dropsOnlyTheFieldsThatAreNamedLikeItsGetters() {
        Set<String> names = new TreeSet<>(Set.of("spec", "status", "items", "data"));
        for (Method method : GenericKubernetesResource.class.getMethods()) {
            String stem = method.getName().replaceFirst("^(get|is)", "");
            if (method.getParameterCount() == 0 && !stem.equals(method.getName())) {
                names.add(Character.toLowerCase(stem.charAt(0)) + stem.substring(1));
            }
        }
        names.removeAll(Set.of("apiVersion", "kind", "metadata"));

        assertThat(names)
                .filteredOn(name -> !survives(name))
                .containsExactlyInAnyOrderElementsOf(
                        Version.clientVersion().startsWith("7.") ? Set.of() : DROPPED_ON_8);
    }

    private static boolean survives(String field) {
        Codec codec = Codec.standard();
        var object = codec.convert(Map.of(field, "kept"), GenericKubernetesResource.class);
        return codec.encode(object).contains("\"" + field + "\":\"kept\"");
    }
}
