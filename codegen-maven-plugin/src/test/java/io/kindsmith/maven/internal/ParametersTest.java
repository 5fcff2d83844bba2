package io.kindsmith.maven.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.codegen.Problem;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.plugin.descriptor.PluginDescriptorBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParametersTest {
    @ParameterizedTest
    @ValueSource(strings = {"generate", "check", "compat"})
    void eachIsDescribedInTheHelpAndTheManualAndEachSimpleOneIsAProperty(String goal) throws Exception {
        MojoDescriptor mojo = descriptor(goal);
        String manual = Files.readString(Path.of("../docs/plugin.md"));
        Set<String> structured =
                Set.of("crdSources", "sourceDirectories", "groupNames", "classNames", "existingClasses", "copiers");

        assertThat(mojo.isThreadSafe()).isTrue();
        assertThat(mojo.getParameters().stream().filter(Parameter::isEditable))
                .isNotEmpty()
                .allSatisfy(parameter -> {
                    String name = parameter.getName();
                    assertThat(parameter.getDescription()).isNotBlank();
                    assertThat(manual.contains("| `" + name + "` |"))
                            .as("the manual has %s", name)
                            .isTrue();
                    if (!structured.contains(name)) {
                        assertThat(mojo.getMojoConfiguration().getChild(name).getValue())
                                .isEqualTo("${kindsmith." + name + "}");
                    }
                });
    }

    @Test
    void everyOptionOfTheGeneratorIsAParameterOrComesFromTheProject() throws Exception {
        Set<String> settings = descriptor("generate").getParameterMap().keySet();

        assertThat(Arrays.stream(GeneratorOptions.Builder.class.getDeclaredMethods())
                        .filter(method -> Modifier.isPublic(method.getModifiers()))
                        .map(Method::getName)
                        .filter(name -> !settings.contains(name)))
                .containsExactlyInAnyOrder("baseDirectory", "sourceRoots", "classPath", "schemaFiles", "build");
    }

    @Test
    void theScaffoldTakesEveryParameterThatDecidesWhatIsGenerated() throws Exception {
        Set<String> scaffolds = descriptor("scaffold").getParameterMap().keySet();

        assertThat(descriptor("generate").getParameterMap().keySet().stream().filter(name -> !scaffolds.contains(name)))
                .containsExactlyInAnyOrder("outputDirectory", "header", "headerFile", "skip");
    }

    @Test
    void valuesThatCannotBeUsedAreReportedTogether(@TempDir Path folder) throws IOException {
        File latin1 = Files.write(folder.resolve("licence.txt"), new byte[] {(byte) 0xa9})
                .toFile();
        List<Problem> problems = new ArrayList<>();
        Parameters read = new Parameters(problems);

        read.charset("UTF-9");
        read.header(null, latin1);
        read.header(null, folder.resolve("absent.txt").toFile());
        read.header("Acme", latin1);
        read.map("copiers", "", List.of("a1", "a1", "a2"), it -> it.substring(0, 1), it -> it);

        assertThat(problems)
                .extracting(problem -> problem.source() + " " + problem.tag())
                .containsExactly(
                        "encoding UnknownEncoding",
                        "headerFile UnknownEncoding",
                        "headerFile MissingFile",
                        "header DuplicateSetting",
                        "copiers DuplicateSetting");
    }

    @ParameterizedTest
    @CsvSource({
        "com.acme, com.acme",
        "io.github.Some-One, io.github.some_one",
        "com.3scale.int, com._3scale.int_",
        "org..null._, org.null_.__"
    })
    void theDefaultPackageIsALegalFormOfTheGroupId(String groupId, String packageName) {
        assertThat(PackageNames.orDefault(null, groupId)).isEqualTo(packageName);
    }

    @Test
    void aHeaderLosesThePomsIndentationAndKeepsItsOwn() {
        assertThat(Parameters.withoutPomIndent("One line")).isEqualTo("One line");
        assertThat(Parameters.withoutPomIndent("See\n\n        a URL\n    for more"))
                .isEqualTo("See\n\n    a URL\nfor more");
        assertThat(Parameters.withoutPomIndent("/*\n     * Acme\n     */")).isEqualTo("/*\n * Acme\n */");
    }

    @ParameterizedTest
    @CsvSource({
        "**/*.yaml, a.yaml, true",
        "**/*.yaml, x/y/a.yaml, true",
        "*.yaml, x/a.yaml, false",
        "crds/, crds/x/a.yaml, true",
        "crds\\*.yaml, crds/a.yaml, true"
    })
    void patternsAreAntsOnAnySystem(String pattern, String path, boolean matches) {
        assertThat(new Patterns(List.of(pattern), List.of()).matches(path)).isEqualTo(matches);
        assertThat(new Patterns(List.of(), List.of(pattern)).matches(path)).isEqualTo(!matches);
    }

    @Test
    void aValueInThePrintedCommandStaysText() {
        assertThat(Executions.quote("-Dkindsmith.packageName=com.acme")).isEqualTo("-Dkindsmith.packageName=com.acme");
        assertThat(Executions.quote("-Dkindsmith.header=it's $(x) *"))
                .isEqualTo("'-Dkindsmith.header=it'\\''s $(x) *'");
    }

    private static MojoDescriptor descriptor(String goal) throws Exception {
        try (Reader xml = Files.newBufferedReader(Path.of("target/classes/META-INF/maven/plugin.xml"))) {
            return new PluginDescriptorBuilder().build(xml).getMojo(goal);
        }
    }

    @Test
    void eclipseRegeneratesOnSave() throws IOException {
        String metadata = Files.readString(Path.of("target/classes/META-INF/m2e/lifecycle-mapping-metadata.xml"));

        assertThat(metadata.substring(0, metadata.indexOf("</pluginExecution>")))
                .contains("<goal>generate</goal>", "<runOnIncremental>true<");
    }
}
