package io.kindsmith.codegen.internal.scaffold;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.Generator;
import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.codegen.Tree;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inside a project, the scaffold reads what the generator reads, and so uses the names that it will generate. */
class ProjectSettingsTest {
    private static final String PACKAGE = "com.example.bakery";
    private static final String SOURCES = "src/main/java/com/example/bakery/";

    private Folder bakery;
    private Path directory;

    @BeforeEach
    void scaffold(@TempDir Path parent) throws IOException {
        Folder.of(parent).scaffold("-Dgroup=shop.example.com", "-Dkind=Bakery", "-DartifactId=bakery");
        directory = parent.resolve("bakery");
        bakery = Folder.of(directory);
    }

    @Test
    void sourcesAreReadInTheProjectsEncoding() throws IOException {
        String path = SOURCES + "apis/shop/v1alpha1/Bakery.java";
        String source = bakery.read(path);
        Files.writeString(
                directory.resolve(path),
                source.substring(0, source.lastIndexOf('}')) + "void gr\u00f6\u00dfe() {} }",
                StandardCharsets.ISO_8859_1);

        Folder project = with(options -> options.encoding(StandardCharsets.ISO_8859_1));

        assertThat(project.refused("-Dkind=Shop", "-Dplural=bakeries"))
                .singleElement()
                .asString()
                .contains("[DuplicateKind]");
    }

    @Test
    void schemaFilesFromAnywhereTakePartInNaming() throws Exception {
        Map<String, Path> vendor = rivalGroup();

        Folder project = with(options -> options.schemaFiles(vendor));
        project.scaffold("-Dgroup=shop.example.com", "-Dkind=Cake");

        assertThat(clientOfCake(project)).doesNotStartWith(PACKAGE + ".shop.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void kindsThatAreLeftOutTakeNoPartInNaming(boolean byExclusion) throws Exception {
        Map<String, Path> files = new HashMap<>(rivalGroup());
        files.put("oven.yaml", Folder.OVEN);

        Folder project = with(options -> options.schemaFiles(files)
                .excludeKinds(byExclusion ? List.of("shop.example.org/*/*") : List.of())
                .includeSchemaKinds(byExclusion ? List.of() : List.of("kitchen.example.com/*/*")));
        project.scaffold("-Dgroup=shop.example.com", "-Dkind=Cake");

        assertThat(clientOfCake(project)).isEqualTo(PACKAGE + ".shop.v1alpha1.CakeClient");
    }

    @Test
    void aKindThatWouldGetNoClientIsRefused() throws IOException {
        Folder excluding = with(options -> options.excludeKinds(List.of("shop.example.com/*/Cake")));
        Folder including = with(options -> options.includeSchemaKinds(List.of("kitchen.example.com/v1beta1/*")));
        Folder noSources = with(options -> options.sourceRoots(List.of()));
        Folder noFolder = new Folder(
                directory,
                new Folder.Existing(
                        "controller", "g", "a", "1", excluding.existing().options(), null));

        assertThat(List.of(
                        excluding.refused("-Dkind=Cake"),
                        including.refused("-Dcrd=" + Folder.OVEN),
                        noSources.refused("-Dgroup=shop.example.com", "-Dkind=Cake"),
                        noFolder.refused("-Dcrd=" + Folder.OVEN)))
                .allSatisfy(problems ->
                        assertThat(problems).singleElement().asString().startsWith("pom.xml: [KindLeftOut]"));
    }

    @Test
    void aReconcilerNeedsTheClientOfConfigMaps() throws IOException {
        for (Folder project : List.of(
                with(options -> options.builtIns(List.of())),
                with(options -> options.excludeKinds(List.of("v1/ConfigMap"))))) {
            assertThat(project.refused("-Dkind=Cake"))
                    .singleElement()
                    .asString()
                    .startsWith("pom.xml: [MissingBuiltIn]");
        }
    }

    private Folder with(Consumer<GeneratorOptions.Builder> change) throws IOException {
        return bakery.asController(PACKAGE, change);
    }

    /** Returns a CRD whose group also wants to be called "shop". */
    private Map<String, Path> rivalGroup() throws IOException {
        Path file = directory.resolve("vendor/oven.yaml");
        Tree.write(file, Files.readString(Folder.OVEN).replace("kitchen.example.com", "shop.example.org"));
        return Map.of("vendor/oven.yaml", file);
    }

    /** Returns the client that the new reconciler's test imports, which must be one that is generated. */
    private static String clientOfCake(Folder project) throws IOException, GenerationException {
        String client = Pattern.compile("import (\\S+\\.CakeClient);")
                .matcher(project.read("src/test/java/com/example/bakery/CakeReconcilerTest.java"))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        assertThat(Generator.generate(project.existing().options()).sources())
                .containsKey(client.replace('.', '/') + ".java");
        return client;
    }
}
