package io.kindsmith.webhook;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The packages depend one way, as docs/architecture.md lists them. */
class ArchitectureTest {
    private static final JavaClasses WEBHOOK = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackagesOf(Webhooks.class);

    @Test
    void eachPackageUsesOnlyThoseBeneathIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("public")
                .definedBy("io.kindsmith.webhook")
                .layer("conversion")
                .definedBy("..webhook.internal.conversion")
                .layer("http")
                .definedBy("..webhook.internal.http")
                .layer("tree")
                .definedBy("..webhook.internal.tree")
                .whereLayer("public")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("conversion")
                .mayOnlyBeAccessedByLayers("public")
                .whereLayer("http")
                .mayOnlyBeAccessedByLayers("public")
                .check(WEBHOOK);
    }

    @Test
    void nothingLinksToJacksonWhoseVersionIsFabric8s() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("tools.jackson..", "com.fasterxml.jackson..")
                .check(WEBHOOK);
    }
}
