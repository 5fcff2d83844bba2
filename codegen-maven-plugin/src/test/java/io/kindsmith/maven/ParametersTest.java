package io.kindsmith.maven;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratorOptions;
import java.io.IOException;
import java.io.Reader;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.plugin.descriptor.PluginDescriptorBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParametersTest {
    @ParameterizedTest
    @ValueSource(strings = {"generate", "check"})
    void eachIsDescribedInTheHelpAndTheManualAndEachSimpleOneIsAProperty(String goal) throws Exception {
        MojoDescriptor mojo;
        try (Reader xml = Files.newBufferedReader(Path.of("target/classes/META-INF/maven/plugin.xml"))) {
            mojo = new PluginDescriptorBuilder().build(xml).getMojo(goal);
        }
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
    void everyOptionOfTheGeneratorIsASettingOrComesFromTheProject() {
        List<String> settings = Arrays.stream(Settings.class.getRecordComponents())
                .map(RecordComponent::getName)
                .toList();

        assertThat(Arrays.stream(GeneratorOptions.Builder.class.getDeclaredMethods())
                        .filter(method -> Modifier.isPublic(method.getModifiers()))
                        .map(Method::getName)
                        .filter(name -> !settings.contains(name)))
                .containsExactlyInAnyOrder("baseDirectory", "sourceRoots", "classPath", "schemaFiles", "build");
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
        assertThat(Settings.withoutPomIndent("One line")).isEqualTo("One line");
        assertThat(Settings.withoutPomIndent("See\n\n        a URL\n    for more"))
                .isEqualTo("See\n\n    a URL\nfor more");
        assertThat(Settings.withoutPomIndent("/*\n     * Acme\n     */")).isEqualTo("/*\n * Acme\n */");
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

    @Test
    void eclipseRegeneratesOnSave() throws IOException {
        String metadata = Files.readString(Path.of("target/classes/META-INF/m2e/lifecycle-mapping-metadata.xml"));

        assertThat(metadata.substring(0, metadata.indexOf("</pluginExecution>")))
                .contains("<goal>generate</goal>", "<runOnIncremental>true<");
    }
}
