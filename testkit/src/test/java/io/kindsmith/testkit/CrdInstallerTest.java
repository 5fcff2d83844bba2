package io.kindsmith.testkit;

import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionBuilder;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersion;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersionBuilder;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(300)
class CrdInstallerTest {
    @RegisterExtension
    static KubernetesExtension kubernetes = KubernetesExtension.real();

    private String group;
    private Wire wire;

    @BeforeEach
    void installCheeses() {
        group = kubernetes.namespace() + ".example.com";
        wire = new Wire(kubernetes.client(), kubernetes.url());
        kubernetes.cluster().installCrds(List.of(cheeses(false)));
    }

    @AfterEach
    void removeCheeses() {
        kubernetes.client().resource(cheeses(false)).delete();
        wire.close();
    }

    @Test
    void everyServedVersionHasItsWatchCacheOnReturn() {
        // Large objects make a new cache slow to fill.
        for (int i = 0; i < 10; i++) {
            String cheese = "{apiVersion: '%s/v1', kind: 'Cheese', metadata: {name: 'c%d'}, spec: '%s'}"
                    .formatted(group, i, "x".repeat(500_000));
            wire.apply(path("v1") + "/c" + i + "?fieldManager=test", cheese).ok();
        }

        kubernetes.cluster().installCrds(List.of(cheeses(true)));

        for (String version : List.of("v1", "v2")) {
            // Like a watch, this list gets a 429 until the cache is filled.
            wire.get(path(version) + "?resourceVersion=0&labelSelector=none").ok();
        }
    }

    private String path(String version) {
        return "/apis/" + group + "/" + version + "/cheeses";
    }

    private CustomResourceDefinition cheeses(boolean servesV2) {
        return new CustomResourceDefinitionBuilder()
                .withNewMetadata()
                .withName("cheeses." + group)
                .endMetadata()
                .withNewSpec()
                .withGroup(group)
                .withScope("Cluster")
                .withNewNames()
                .withKind("Cheese")
                .withPlural("cheeses")
                .endNames()
                .withVersions(version("v1", true), version("v2", servesV2))
                .endSpec()
                .build();
    }

    private static CustomResourceDefinitionVersion version(String name, boolean served) {
        return new CustomResourceDefinitionVersionBuilder()
                .withName(name)
                .withServed(served)
                .withStorage(name.equals("v1"))
                .withNewSchema()
                .withNewOpenAPIV3Schema()
                .withType("object")
                .withXKubernetesPreserveUnknownFields(true)
                .endOpenAPIV3Schema()
                .endSchema()
                .build();
    }
}
