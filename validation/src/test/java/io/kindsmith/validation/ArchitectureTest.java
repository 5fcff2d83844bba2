package io.kindsmith.validation;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packages depend one way, as docs/architecture.md lists them, and none uses Jackson. */
class ArchitectureTest {
    private static final JavaClasses MODULE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackagesOf(CrdValidator.class);

    @ParameterizedTest
    @CsvSource({
        "..internal.text, ..internal.schema ..internal.cel ..validation.internal dev.cel..",
        "..internal.schema, ..internal.cel ..validation.internal dev.cel..",
        "..internal.cel, ..validation.internal",
        "..validation.internal, dev.cel..",
        "io.kindsmith.validation, dev.cel..",
        "io.kindsmith.validation.., ..jackson.."
    })
    void aPackageDoesNotUse(String user, String forbidden) {
        noClasses()
                .that()
                .resideInAPackage(user)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden.split(" "))
                .check(MODULE);
    }
}
