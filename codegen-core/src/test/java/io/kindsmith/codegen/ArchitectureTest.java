package io.kindsmith.codegen;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The generator's packages depend one way, as docs/architecture.md draws them. */
class ArchitectureTest {
    private static final JavaClasses GENERATOR = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackagesOf(Generator.class);

    private static final String[] BACK_END = internal("names", "shape..", "emit..");

    /** Each package, with those below it if it ends in "..", and the other internal packages that it may use. */
    private static final Map<String, String> USES = Map.ofEntries(
            entry("model..", ""),
            entry("classpath..", ""),
            entry("input.schema..", "model names"),
            entry("input.java..", "model classpath"),
            entry("outline..", "model"),
            entry("names..", "model outline"),
            entry("shape.reuse", "model classpath"),
            entry("shape", "model outline classpath names shape.reuse"),
            entry("shape.naming", "model outline names shape"),
            entry("lock..", "model outline classpath names shape"),
            entry("emit", "model"),
            entry("emit.models", "model classpath names shape shape.reuse"),
            entry("emit.clients", "model classpath names"),
            entry("emit.copy", "model names"),
            entry("pipeline..", "model outline lock input.schema input.java names shape shape.naming"),
            entry("compat..", "model input.schema"),
            entry("workspace..", "model classpath"),
            entry(
                    "scaffold..",
                    "model outline lock classpath input.schema input.java names shape shape.reuse pipeline workspace"));

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.kindsmith.(**)").should().beFreeOfCycles().check(GENERATOR);
    }

    @Test
    void everyInternalPackageHasARule() {
        classes()
                .that(resideInAnyPackage(internal("*..")).and(not(simpleName("package-info"))))
                .should()
                .resideInAnyPackage(internal(USES.keySet().toArray(String[]::new)))
                .check(GENERATOR);
    }

    static Set<String> packages() {
        return USES.keySet();
    }

    @ParameterizedTest
    @MethodSource("packages")
    void aPackageUsesOnlyThoseBeforeIt(String name) {
        noClasses()
                .that()
                .resideInAnyPackage(internal(name))
                .should()
                .dependOnClassesThat(resideInAnyPackage("io.kindsmith.codegen..")
                        .and(not(resideInAnyPackage(internal((name + " " + USES.get(name)).split(" ", 0))))))
                .check(GENERATOR);
    }

    @Test
    void onlyThePipelineRunsTheNamingStages() {
        noClasses()
                .that()
                .resideOutsideOfPackages(internal("pipeline"))
                .should()
                .callMethodWhere(describe(
                        "reads Java input, selects kinds or names them",
                        call -> Set.of("JavaInput.read", "KindSelection.select", "ApiNamer.name", "Shapes.of")
                                .contains(call.getTargetOwner().getSimpleName() + "." + call.getName())))
                .check(GENERATOR);
    }

    @Test
    void theUsersClassesHaveOneLoader() {
        noClasses()
                .that()
                .resideOutsideOfPackages(internal("classpath"))
                .should()
                .dependOnClassesThat(equivalentTo(URLClassLoader.class))
                .check(GENERATOR);
    }

    /** fabric8 and the runtime are the user's dependencies, in the user's versions. */
    @Test
    void nothingDependsOnMavenOrOnWhatGeneratedCodeRunsOn() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.maven..", "org.codehaus.plexus..", "io.fabric8..", "io.kindsmith.runtime..")
                .check(GENERATOR);
    }

    @Test
    void theBackEndSeesNoYaml() {
        noClasses()
                .that()
                .resideInAnyPackage(BACK_END)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..internal.input..", "io.kindsmith.yaml..")
                .check(GENERATOR);
    }

    /** The runtime and the test kit are on this module's class path too. */
    @Test
    void onlyTheYamlModuleUsesAYamlLibrary() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.kindsmith.yaml..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.yaml..", "org.snakeyaml..", "..jackson.dataformat.yaml..")
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages("io.kindsmith"));
    }

    @Test
    void onlyTheSwagger2ConverterUsesSwaggerParser() {
        noClasses()
                .that()
                .doNotHaveSimpleName("Swagger2")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.swagger..", "com.fasterxml.jackson.databind..")
                .check(GENERATOR);
    }

    /** JavaPoet spells "public" with the compiler's {@link Modifier}. */
    @Test
    void theBackEndSeesNoCompiler() {
        noClasses()
                .that()
                .resideInAnyPackage(BACK_END)
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "com.sun..", "javax.tools..", "javax.lang.model.*", "..internal.input.java.javac")
                        .and(not(equivalentTo(Modifier.class)))
                        .and(not(equivalentTo(Modifier[].class))))
                .check(GENERATOR);
    }

    private static String[] internal(String... names) {
        return Arrays.stream(names)
                .map(name -> "io.kindsmith.codegen.internal." + name)
                .toArray(String[]::new);
    }
}
