package io.kindsmith.runtime.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Secret;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TypeRegistryTest {
    private static final TypeRegistry REGISTRY = TypeRegistry.of(Gadget.TYPE, ResourceType.of(ConfigMap.class));
    private static final String GADGET = "apiVersion: client.example.com/v1\nkind: Gadget\nmetadata: {name: g}\n";

    @Test
    void findsKindsByNameAndByResource() {
        assertThat(REGISTRY.findKind("client.example.com/v1", "Gadget")).contains(Gadget.TYPE);
        assertThat(REGISTRY.findKind("client.example.com/v2", "Gadget")).isEmpty();
        assertThat(REGISTRY.findResource("", "v1", "configmaps")).contains(ResourceType.of(ConfigMap.class));
        assertThat(REGISTRY.findResource("apps", "v1", "configmaps")).isEmpty();
    }

    @Test
    void decodesMixedDocumentsInOrder() {
        List<HasMetadata> objects = REGISTRY.decode("---\n# nothing\n---\n" + GADGET + """
                ---
                {"apiVersion": "v1", "kind": "List", "items": [
                  {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "s"}},
                  {"apiVersion": "other.example.com/v1", "kind": "Thing", "size": 3}]}
                """);
        assertThat(objects).hasExactlyElementsOfTypes(Gadget.class, Secret.class, GenericKubernetesResource.class);
        assertThat(((GenericKubernetesResource) objects.get(2)).getAdditionalProperties())
                .containsEntry("size", 3);
    }

    @Test
    void readsScalarsAndMergeKeysAsKubectlDoes() {
        GenericKubernetesResource thing =
                (GenericKubernetesResource) REGISTRY.decode("""
                apiVersion: other.example.com/v1
                kind: Thing
                base: &base {mode: 0644, locked: yes, quoted: "no", big: 0x1_0000_0000}
                spec:
                  <<: *base
                  home: ${HOME}
                  day: 2031-01-01
                """).get(0);
        assertThat(thing.getAdditionalProperties().get("spec"))
                .isEqualTo(Map.of(
                        "mode",
                        420,
                        "locked",
                        true,
                        "quoted",
                        "no",
                        "big",
                        1L << 32,
                        "home",
                        "${HOME}",
                        "day",
                        "2031-01-01"));
    }

    @Test
    void readsJsonObjectsInARow() {
        String secret = "{\"apiVersion\": \"v1\", \"kind\": \"Secret\"}";
        assertThat(REGISTRY.decode(secret + secret)).hasExactlyElementsOfTypes(Secret.class, Secret.class);
    }

    /** Has none of the Jackson annotations that fabric8 asks for. */
    @SuppressWarnings("serial")
    public static final class Bare implements HasMetadata {
        private ObjectMeta metadata;

        @Override
        public ObjectMeta getMetadata() {
            return metadata;
        }

        @Override
        public void setMetadata(ObjectMeta metadata) {
            this.metadata = metadata;
        }

        @Override
        public void setApiVersion(String apiVersion) {}
    }

    @Test
    void aHandWrittenResourceIsReadAsItsOwnClass() {
        TypeRegistry registry = TypeRegistry.of(
                ResourceType.builder(Bare.class).apiVersion("a.io/v1").build());
        assertThat(registry.decode("{apiVersion: a.io/v1, kind: Bare, metadata: {name: b}}"))
                .singleElement()
                .isInstanceOfSatisfying(
                        Bare.class,
                        bare -> assertThat(bare.getMetadata().getName()).isEqualTo("b"));
    }

    @Test
    void namesTheDocumentAtFault() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> REGISTRY.decode(GADGET + "---\n" + GADGET + "spec: {replicas: many}"))
                .withMessageContainingAll("Document 2", "g does not fit", "spec.replicas");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> REGISTRY.decode("name: g"))
                .withMessageContainingAll("Document 1", "apiVersion");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> REGISTRY.decode(GADGET + "spec: [}"))
                .withMessageContainingAll("Document 1", "line 4");
    }
}
