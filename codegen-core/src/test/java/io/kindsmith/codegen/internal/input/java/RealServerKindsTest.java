package io.kindsmith.codegen.internal.input.java;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.APIResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Verb;
import io.kindsmith.testkit.Crds;
import io.kindsmith.testkit.KubernetesExtension;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What is read from classes agrees with a real API server that has every API version switched on. */
class RealServerKindsTest {
    @RegisterExtension
    static final KubernetesExtension KUBERNETES = KubernetesExtension.real()
            .apiServerFlags("--runtime-config=api/all=true", "--feature-gates=AllAlpha=true,AllBeta=true");

    @Test
    void builtInKindsAgreeWithDiscovery() {
        KubernetesClient client = KUBERNETES.client();
        Map<String, Kind> kinds = Inputs.builtIns("*").stream().collect(Collectors.toMap(Kind::id, kind -> kind));
        List<String> apiVersions = new ArrayList<>(List.of("v1"));
        client.getApiGroups()
                .getGroups()
                .forEach(group -> group.getVersions().forEach(v -> apiVersions.add(v.getGroupVersion())));

        SoftAssertions softly = new SoftAssertions();
        List<String> compared = new ArrayList<>();
        List<String> unmodelled = new ArrayList<>();
        for (String apiVersion : apiVersions) {
            List<APIResource> resources = client.getApiResources(apiVersion).getResources();
            for (APIResource resource : resources) {
                String id = apiVersion + "/" + resource.getKind();
                Kind kind = kinds.get(id);
                if (resource.getName().contains("/") || apiVersion.contains("example.com")) {
                    continue;
                } else if (kind == null) {
                    unmodelled.add(id);
                    continue;
                }
                compared.add(id);
                softly.assertThat(kind.plural()).as(id).isEqualTo(resource.getName());
                softly.assertThat(kind.namespaced()).as(id).isEqualTo(resource.getNamespaced());
                Set<Verb> verbs = new HashSet<>(kind.verbs());
                if (!verbs.equals(verbs(resource, resources)) && !serverKnowsStatus(apiVersion, kind.name())) {
                    // fabric8 models a later Kubernetes, in which this kind has gained a status.
                    verbs.removeAll(Set.of(Verb.UPDATE_STATUS, Verb.APPLY_STATUS));
                }
                softly.assertThat(verbs).as(id).containsExactlyInAnyOrderElementsOf(verbs(resource, resources));
            }
        }
        softly.assertAll();
        assertThat(compared).hasSizeGreaterThan(60).anyMatch(id -> id.contains("alpha"));
        assertThat(unmodelled).as("stable kinds with no client").noneMatch(id -> id.matches("(.*/)?v\\d+/.*"));
    }

    private static boolean serverKnowsStatus(String apiVersion, String kind) {
        String path = "/openapi/v3/" + (apiVersion.contains("/") ? "apis/" : "api/") + apiVersion;
        JsonNode schemas =
                JsonMapper.shared().readTree(KUBERNETES.client().raw(path)).at("/components/schemas");
        return schemas.properties().stream()
                .filter(schema -> schema.getKey().endsWith("." + kind))
                .findFirst()
                .orElseThrow()
                .getValue()
                .path("properties")
                .has("status");
    }

    private static Set<Verb> verbs(APIResource resource, List<APIResource> all) {
        Set<Verb> verbs = EnumSet.noneOf(Verb.class);
        for (String verb : resource.getVerbs()) {
            verbs.add(
                    verb.equals("deletecollection")
                            ? Verb.DELETE_COLLECTION
                            : Verb.valueOf(verb.toUpperCase(Locale.ROOT)));
        }
        if (verbs.contains(Verb.PATCH)) {
            verbs.add(Verb.APPLY);
        }
        List<String> names = all.stream().map(APIResource::getName).toList();
        if (names.contains(resource.getName() + "/status")) {
            verbs.addAll(Set.of(Verb.UPDATE_STATUS, Verb.APPLY_STATUS));
        }
        if (names.contains(resource.getName() + "/scale")) {
            verbs.addAll(Set.of(Verb.GET_SCALE, Verb.UPDATE_SCALE));
        }
        return verbs;
    }

    @Test
    void aStatusWithNoSubresourceIsWrittenWithUpdate(@TempDir Path root) throws Throwable {
        GeneratedProject.Compiled compiled =
                new GeneratedProject(root).source("""
                        package com.acme;

                        import io.fabric8.kubernetes.api.model.*;
                        import io.fabric8.kubernetes.client.CustomResource;
                        import io.fabric8.kubernetes.client.KubernetesClient;
                        import io.fabric8.kubernetes.model.annotation.*;

                        @io.kindsmith.runtime.GenClient(noStatus = true) @Group("lamps.example.com") @Version("v1")
                        @SuppressWarnings("serial")
                        public class Lamp extends CustomResource<Void, Lamp.State> implements Namespaced {
                            public record State(String phase) {}

                            static String light(KubernetesClient client, String namespace) {
                                var lamps = Clientset.create(client).lampsV1().lamps(namespace);
                                Lamp lamp = new Lamp();
                                lamp.setMetadata(new ObjectMetaBuilder().withName("desk").build());
                                Lamp changed = DeepCopy.of(lamps.create(lamp));
                                changed.setStatus(new State("Lit"));
                                lamps.update(changed);
                                return lamps.get("desk").getStatus().phase();
                            }
                        }
                        """).compile();
        var crd = Crds.fromClass(compiled.load("com.acme.Lamp").asSubclass(HasMetadata.class));
        crd.getSpec().getVersions().get(0).setSubresources(null);
        KUBERNETES.cluster().installCrds(List.of(crd));

        assertThat(compiled.call("com.acme.Lamp", "light", KUBERNETES.client(), KUBERNETES.namespace()))
                .isEqualTo("Lit");
        assertThat(compiled.load("com.acme.lamps.v1.LampClient").getMethods())
                .extracting(Method::getName)
                .contains("update")
                .doesNotContain("updateStatus", "applyStatus");
    }
}
