package io.kindsmith.validation;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kindsmith.validation.internal.text.GoText;
import io.kindsmith.yaml.internal.Documents;

/** CRDs and objects of a kind Thing, written in YAML. */
final class Things {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();

    private Things() {}

    static CrdValidator validator(String specSchema) {
        return CrdValidator.of(read("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                spec:
                  group: example.com
                  names: {kind: Thing, plural: things}
                  versions: [{name: v1, schema: {openAPIV3Schema: {type: object, properties: {spec: %s}}}}]
                """.formatted(specSchema.replace('\n', ' ')), CustomResourceDefinition.class));
    }

    static GenericKubernetesResource thing(Object spec) {
        return read(
                "apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}\nspec: " + spec,
                GenericKubernetesResource.class);
    }

    private static <T> T read(String yaml, Class<T> type) {
        return YAML.unmarshal(GoText.json(Documents.read(yaml).get(0).toJava()), type);
    }
}
