package io.kindsmith.codegen.internal.input.java;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.crdv2.generator.CRDGenerator;
import io.fabric8.crdv2.generator.CustomResourceInfo;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersion;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceSubresources;
import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.internal.emit.copy.Fixtures;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Verb;
import io.kindsmith.testkit.Crds;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Names, scope and verbs of annotated kinds. */
class AnnotatedKindsTest {
    @TempDir
    static Path root;

    private static GeneratedProject.Compiled compiled;
    private static Map<String, Kind> kinds;

    @BeforeAll
    static void read() {
        compiled = Fixtures.project(root, "kinds").compile();
        kinds = Inputs.annotated(root).stream()
                .collect(Collectors.toMap(kind -> type(kind).type().simpleName(), kind -> kind));
    }

    @TestFactory
    Stream<DynamicTest> agreeWithTheCrdThatFabric8Writes() {
        List<Kind> named = kinds.values().stream()
                .filter(kind -> kind.groupVersion().group().equals("names.example.com"))
                .toList();
        assertThat(named).hasSize(22);
        return named.stream()
                .map(kind -> DynamicTest.dynamicTest(kind.id(), () -> {
                    CustomResourceDefinition crd = fabric8Crd(kind);
                    CustomResourceDefinitionVersion version =
                            crd.getSpec().getVersions().get(0);
                    CustomResourceSubresources subresources =
                            Objects.requireNonNullElseGet(version.getSubresources(), CustomResourceSubresources::new);

                    assertThat(kind.id())
                            .isEqualTo(crd.getSpec().getGroup() + "/" + version.getName() + "/"
                                    + crd.getSpec().getNames().getKind());
                    assertThat(kind.plural()).isEqualTo(crd.getSpec().getNames().getPlural());
                    assertThat(kind.namespaced())
                            .isEqualTo(crd.getSpec().getScope().equals("Namespaced"));
                    assertThat(kind.verbs())
                            .as(kind.id())
                            .isEqualTo(
                                    Verb.standard(subresources.getStatus() != null, subresources.getScale() != null));
                }));
    }

    @Test
    void switchesPickTheVerbs() {
        assertThat(kinds.get("NoStatus").verbs()).isEqualTo(Verb.standard(false, false));
        assertThat(kinds.get("ReadOnly").verbs()).containsOnly(Verb.GET, Verb.LIST, Verb.WATCH);
        assertThat(kinds.get("ReadOnlyUnwatched").verbs()).containsOnly(Verb.GET, Verb.LIST);
        assertThat(kinds.get("Only").verbs()).containsOnly(Verb.CREATE, Verb.UPDATE_STATUS);
        assertThat(kinds.get("Skip").verbs()).hasSize(9).doesNotContain(Verb.DELETE, Verb.DELETE_COLLECTION);
        assertThat(kinds.get("None").verbs()).isEmpty();
    }

    @Test
    void aDeprecatedVersionSaysWhy() {
        assertThat(kinds.get("OldGateway").deprecation()).isEqualTo("Use v1");
        assertThat(kinds.get("Gateway").deprecation()).isNull();
    }

    private static CustomResourceDefinition fabric8Crd(Kind kind) throws Exception {
        Path folder = Files.createTempDirectory(root, "crd");
        Class<? extends HasMetadata> type =
                compiled.load(type(kind).type().reflectionName()).asSubclass(HasMetadata.class);
        new CRDGenerator()
                .inOutputDir(folder.toFile())
                .customResources(CustomResourceInfo.fromClass(type))
                .generate();
        return Crds.fromPath(folder).get(0);
    }

    private static Definition.FromClass type(Kind kind) {
        return (Definition.FromClass) kind.definition();
    }
}
