package io.kindsmith.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.runtime.client.Verbs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class GeneratorTest {
    private GeneratedProject project;

    @BeforeEach
    void createProject(@TempDir Path folder) {
        project = new GeneratedProject(folder);
    }

    /** A CRD whose one version has {@code extras} among its fields. */
    static String crd(String group, String kind, String scope, String extras) {
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: PLURAL.GROUP}
                spec:
                  group: GROUP
                  scope: SCOPE
                  names: {kind: KIND, plural: PLURAL}
                  versions:
                    - {name: v1, served: true, storage: true, EXTRAS
                       schema: {openAPIV3Schema: {type: object, properties: {
                         spec: {type: object, properties: {size: {type: integer, format: int32}}}}}}}
                """.replace("PLURAL", kind.toLowerCase(Locale.ROOT) + "s")
                .replace("GROUP", group)
                .replace("SCOPE", scope)
                .replace("KIND", kind)
                .replace("EXTRAS", extras);
    }

    private static String crd(String kind) {
        return crd("shop.example.com", kind, "Namespaced", "");
    }

    @Test
    void aClientHasOnlyTheVerbsOfItsKind() {
        String subresources =
                "subresources: {status: {}, scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}},";
        GeneratedProject.Compiled compiled = project.crd("a.yaml", crd("Plain"))
                .crd("b.yaml", crd("shop.example.com", "Rich", "Cluster", subresources))
                .compile();

        List<Class<?>> extra = List.of(
                Verbs.CanUpdateStatus.class,
                Verbs.CanApplyStatus.class,
                Verbs.CanGetScale.class,
                Verbs.CanUpdateScale.class);
        assertThat(compiled.load("com.acme.shop.v1.RichClient").getInterfaces())
                .containsAll(extra)
                .hasSize(13);
        assertThat(compiled.load("com.acme.shop.v1.PlainClient").getInterfaces())
                .doesNotContainAnyElementsOf(extra)
                .hasSize(9);
        assertThat(compiled.load("com.acme.shop.v1.ShopV1Client").getDeclaredMethods())
                .extracting(method -> method.getName() + method.getParameterCount())
                .containsExactlyInAnyOrder("plains0", "plains1", "richs0");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSourceRootThatCannotBeReadIsNamed(@TempDir Path folder) throws IOException {
        Path root = Files.createDirectory(folder.resolve("java"));
        Files.createSymbolicLink(root.resolve("loop"), root);

        assertThat(project.options(options -> options.baseDirectory(folder).sourceRoots(List.of(root)))
                        .problems())
                .singleElement()
                .asString()
                .startsWith("java: [UnreadableSource]");
    }

    @Test
    void kindsAndGroupsNamedLikeWhatGeneratedCodeUsesStillCompile() throws Throwable {
        String kinds = "List Map Optional Verb Verbs Informer InformerFactory TypedClient ApiClient ResourceType Lister"
                + " NamespacedLister Scheme Clientset Informers DeepCopy String Deprecated NullMarked Nullable HasMetadata"
                + " TYPE ShopV1 Health Registration InputStream TypeRegistry Copies Builder Override";
        for (String kind : kinds.split(" ", -1)) {
            project.crd(kind + ".yaml", crd(kind));
        }
        for (String group : List.of("class", "close", "create", "informers", "java", "com", "io", "0", "scheme")) {
            project.crd(group + ".group.yaml", crd(group + ".example.com", "Widget", "Cluster", ""));
        }
        project.crd(
                "old.yaml",
                crd(
                        "old.example.com",
                        "Widget",
                        "Namespaced",
                        "deprecated: true, deprecationWarning: '*/ {@link <b> \\u002a $L',"));

        GeneratedProject.Compiled compiled = project.compile();
        assertThat((List<?>) compiled.call("com.acme.Scheme", "kinds")).hasSize(40);
        assertThat(compiled.load("com.acme.old.v1.WidgetClient")).hasAnnotation(Deprecated.class);
    }

    @Test
    void patternsPickKindsAndTheirCrds() {
        GeneratedCode code = project.crd("a.yaml", crd("Apple"))
                .crd("b.yaml", crd("Apricot"))
                .crd("c.yaml", crd("Cherry"))
                .options(o -> o.builtIns(List.of("v1/Pod"))
                        .includeSchemaKinds(List.of("shop.*/*/Ap*"))
                        .excludeKinds(List.of("*/v1/Apricot")))
                .generate();

        assertThat(code.kinds()).containsExactly("v1/Pod", "shop.example.com/v1/Apple");
        assertThat(code.resources())
                .containsEntry(
                        "META-INF/services/io.fabric8.kubernetes.api.model.KubernetesResource",
                        "com.acme.shop.v1.Apple\n")
                .containsKey("META-INF/fabric8/apples.shop.example.com-v1.yml")
                .hasSize(2);
    }

    @Test
    void onlyAnnotatedKindsThatFabric8CanLoadAreRegistered() {
        Map<String, String> kinds = Map.of(
                "Plain", "public class Plain extends CustomResource<Void, Void> {}",
                "Both",
                        "@lombok.NoArgsConstructor @lombok.AllArgsConstructor public class Both extends CustomResource<Void, Void> { public String s; }",
                "AllArgs",
                        "@lombok.AllArgsConstructor public class AllArgs extends CustomResource<Void, Void> { public String s; }",
                "Creator",
                        "public class Creator extends CustomResource<Void, Void> { public String s; public Creator(String s) { this.s = s; } }");
        kinds.forEach((name, declaration) -> project.source("com/acme/" + name + ".java", """
                package com.acme;
                import io.fabric8.kubernetes.client.CustomResource;
                import io.fabric8.kubernetes.model.annotation.*;
                @io.kindsmith.runtime.GenClient @Group("shop.example.com") @Version("v1")
                """ + declaration));

        assertThat(project.generate().resources().values()).containsExactly("com.acme.Both\ncom.acme.Plain\n");
    }

    @Test
    void anEmptyProjectIsToldWhatToAdd() {
        assertThat(project.problems())
                .singleElement()
                .asString()
                .contains("[NothingToGenerate]", "@GenClient", "src/main/crds", "builtIns");
    }

    @Test
    void aProjectWithNoKindsIsToldWhyEachFileWasPassedOver() {
        project.crd("a.yaml", "kind: Provider\n---\nkind: List\nitems: [{kind: Composition}]")
                .crd("b.yaml", "# To do.\n---\n")
                .crd("c.yaml", "404 Not Found")
                .crd("d.yaml", "replicas: 3");

        assertThat(project.problems())
                .singleElement()
                .asString()
                .endsWith(
                        "Passed over src/main/crds/a.yaml, which holds only kind \"Composition\" and kind \"Provider\";"
                                + " src/main/crds/b.yaml, which is empty; src/main/crds/c.yaml, which holds only plain text;"
                                + " src/main/crds/d.yaml, which holds only a mapping with no \"kind\"");
    }

    @Test
    void problemsOfBothFrontEndsAndTheSettingsComeAtOnce() {
        List<String> problems = project.crd("apple.yaml", crd("Apple"))
                .source("""
                        package com.acme;

                        import io.fabric8.kubernetes.model.annotation.*;

                        @io.kindsmith.runtime.GenClient @Group("shop.example.com") @Version("v1")
                        public class Apple extends io.fabric8.kubernetes.client.CustomResource<Void, Void> {}
                        """)
                .options(o -> o.includeSchemaKinds(List.of("*", "Apple", "v1/Pear")))
                .problems();

        assertThat(problems)
                .satisfiesExactly(
                        p -> assertThat(p).startsWith("includeSchemaKinds: [InvalidKindPattern] \"Apple\""),
                        p -> assertThat(p).startsWith("includeSchemaKinds: [UnknownKind] \"v1/Pear\""),
                        p -> assertThat(p)
                                .contains(
                                        "src/main/crds/apple.yaml:",
                                        "[DuplicateKind]",
                                        "src/main/java/com/acme/Apple.java:"));
    }

    @Test
    void aHeaderStaysAComment() {
        project.crd("a.yaml", crd("Apple"));
        assertThat(project.options(o -> o.header("/*\r\n * Ours.\r\n */\r\n"))
                        .generate()
                        .sources()
                        .values())
                .allSatisfy(source -> assertThat(source).startsWith("/*\n * Ours.\n */\n\n// Generated"));
        assertThat(project.options(o -> o.header("/* a */ class X {} /* b */\n\\u000a class Y {}"))
                        .compile()
                        .code()
                        .sources()
                        .values())
                .allSatisfy(source ->
                        assertThat(source).startsWith("// /* a */ class X {} /* b */\n// \\ u000a class Y {}\n"));
    }
}
