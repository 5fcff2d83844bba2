package io.kindsmith.codegen;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import javax.lang.model.element.Modifier;
import org.junit.jupiter.api.Test;

/** The generator's packages depend one way, as docs/architecture.md draws them. */
class ArchitectureTest {
    private static final JavaClasses GENERATOR = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackagesOf(Generator.class);

    private static final String[] BACK_END = internal("names", "shape..", "emit..");

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.kindsmith.(**)").should().beFreeOfCycles().check(GENERATOR);
    }

    @Test
    void theModelKnowsNoStage() {
        noClasses()
                .that()
                .resideInAnyPackage(internal("model"))
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("io.kindsmith..").and(not(resideInAnyPackage(internal("model")))))
                .check(GENERATOR);
    }

    @Test
    void theFrontEndKnowsNoEmitter() {
        noClasses()
                .that()
                .resideInAnyPackage(internal("input.."))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(internal("shape..", "emit.."))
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
