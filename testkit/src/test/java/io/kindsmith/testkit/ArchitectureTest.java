package io.kindsmith.testkit;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.FieldError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The embedded server's packages depend one way, as docs/architecture.md lists them. */
class ArchitectureTest {
    private static final JavaClasses TEST_KIT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackagesOf(EmbeddedServer.class);

    /** Lowest first. */
    private static final String[] LAYERS = Stream.of(
                    "wire", "schema", "rules", "patch", "webhook", "storage", "admission", "verbs", "http", "roundtrip")
            .map(name -> "io.kindsmith.testkit.internal." + name)
            .toArray(String[]::new);

    @Test
    void everyInternalClassIsInALayer() {
        classes()
                .that(resideInAnyPackage("..testkit.internal..").and(not(simpleName("package-info"))))
                .should()
                .resideInAnyPackage(LAYERS)
                .check(TEST_KIT);
    }

    @Test
    void aLayerUsesNeitherAHigherOneNorThePublicApi() {
        for (int i = 0; i < LAYERS.length; i++) {
            classes()
                    .that()
                    .resideInAPackage(LAYERS[i])
                    .should()
                    .onlyDependOnClassesThat(resideInAnyPackage(Arrays.copyOf(LAYERS, i + 1))
                            .or(not(resideInAnyPackage("io.kindsmith.testkit.."))))
                    .check(TEST_KIT);
        }
    }

    @Test
    void schemasNeedOnlyJsonTreesAndErrors() {
        classes()
                .that()
                .resideInAPackage("..internal.schema")
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(
                                "..internal.schema",
                                "java..",
                                "org.jspecify..",
                                "tools.jackson..",
                                "io.kindsmith.validation..")
                        .or(belongToAnyOf(Json.class, Meta.class, FieldError.class, ApiError.class)))
                .check(TEST_KIT);
    }
}
