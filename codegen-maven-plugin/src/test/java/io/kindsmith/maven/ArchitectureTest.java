package io.kindsmith.maven;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Files;
import org.apache.maven.plugin.AbstractMojo;
import org.junit.jupiter.api.Test;

/** The plugin stays a shell around the core's public entry points, as docs/architecture.md describes it. */
class ArchitectureTest {
    private static final JavaClasses PLUGIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackagesOf(GenerateMojo.class);

    @Test
    void onlyTheCoresPublicApiIsUsed() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.kindsmith.codegen.*..")
                .check(PLUGIN);
    }

    @Test
    void helpersKnowNoGoal() {
        noClasses()
                .that()
                .resideInAPackage("io.kindsmith.maven.internal..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.kindsmith.maven")
                .check(PLUGIN);
    }

    @Test
    void theRootPackageHoldsOnlyGoalsAndTheElementsOfThePom() {
        DescribedPredicate<JavaClass> anElement = DescribedPredicate.describe(
                "an element of the POM", type -> type.getMethods().isEmpty());
        classes()
                .that()
                .resideInAPackage("io.kindsmith.maven")
                .and()
                .areTopLevelClasses()
                .and(DescribedPredicate.not(anElement))
                .should()
                .beAssignableTo(AbstractMojo.class)
                .check(PLUGIN);
    }

    @Test
    void writingFilesAndCompilingAreLeftToTheCore() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javax.tools..", "com.palantir..")
                .orShould()
                .callMethodWhere(DescribedPredicate.describe(
                        "changes a file",
                        call -> call.getTargetOwner().isEquivalentTo(Files.class)
                                && call.getName()
                                        .matches("(write|create|delete|move|copy|newOutput|newBufferedWriter).*")))
                .check(PLUGIN);
    }
}
