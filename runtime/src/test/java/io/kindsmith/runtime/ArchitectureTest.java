package io.kindsmith.runtime;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The runtime's packages depend one way, as the table in docs/architecture.md says. */
class ArchitectureTest {
    private static final String ROOT = "io.kindsmith.runtime";

    /** What each package and its sub-packages may use, directly or through another. The empty name is the root. */
    private static final Map<String, List<String>> USES = Map.ofEntries(
            Map.entry("", List.of()),
            Map.entry("time", List.of()),
            Map.entry("metrics", List.of()),
            Map.entry("internal", List.of("time")),
            Map.entry("internal.concurrent", List.of("internal")),
            Map.entry("internal.json", List.of("internal")),
            Map.entry("copy", List.of("internal.json")),
            Map.entry("model", List.of("copy")),
            Map.entry("internal.compact", List.of("model")),
            Map.entry("workqueue", List.of("time", "metrics")),
            Map.entry("client", List.of("", "internal.compact", "internal.concurrent", "workqueue")),
            Map.entry("cache", List.of("client", "metrics")),
            Map.entry("controller", List.of("cache", "workqueue")),
            Map.entry("manager", List.of("controller")));

    private static final JavaClasses RUNTIME = mainClasses(ROOT);

    @Test
    void eachPackageUsesOnlyThoseBeneathIt() {
        assertThat(RUNTIME.stream().map(ArchitectureTest::layer).distinct())
                .containsExactlyInAnyOrderElementsOf(USES.keySet());
        assertThat(RUNTIME.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                        .filter(use -> !mayUse(layer(use.getOriginClass()), layer(use.getTargetClass())))
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.kindsmith.(**)").should().beFreeOfCycles().check(RUNTIME);
    }

    /** Any other class must load without it. */
    @Test
    void onlyItsTwoAdaptersUseMicrometer() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.(metrics\\.MicrometerMetrics|manager\\.Prometheus)(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.micrometer..", "io.prometheus..")
                .check(RUNTIME);
    }

    @Test
    void onlyOneClassUsesTheOptionalJdkTransport() {
        noClasses()
                .that()
                .doNotHaveSimpleName("DirectJdkFactory")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.fabric8.kubernetes.client.jdkhttp..")
                .check(RUNTIME);
    }

    /** Another version of Jackson then needs only another version of that package. */
    @Test
    void onlyOnePackageUsesJacksonBesideTheAnnotationsOfModels() {
        assertThat(RUNTIME.stream()
                        .filter(type -> !layer(type).equals("internal.json"))
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> use.getTargetClass().getName().matches("(tools|com\\.fasterxml)\\.jackson\\..*"))
                        .filter(use -> !(layer(use.getOriginClass()).equals("model")
                                && use.getTargetClass().getPackageName().endsWith(".annotation")))
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    /** The other Jackson may be missing. Annotations do not count, since the JVM ignores those that it cannot find. */
    @Test
    void onlyTheClassesNamedAfterAJacksonLinkToIt() {
        Map.of("Jackson2", "com\\.fasterxml\\.jackson", "Jackson3", "tools\\.jackson")
                .forEach((name, packages) -> noClasses()
                        .that()
                        .haveNameNotMatching(".*[.$]" + name + ".*")
                        .should()
                        .dependOnClassesThat()
                        .haveNameMatching(packages + "\\.(?!(databind\\.)?annotation\\.).*")
                        .check(RUNTIME));
    }

    /** Otherwise a fault of the runtime could hide in the server that tests it. */
    @Test
    void theTestKitDoesNotUseTheRuntime() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage(ROOT + "..")
                .check(mainClasses("io.kindsmith.testkit"));
    }

    /** They are on the tests' class path, through the test kit. A controller's jar must not grow by them. */
    @Test
    void theRuntimeUsesNeitherTheValidationModuleNorWhatItBrings() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.kindsmith.validation..", "dev.cel..", "com.google..")
                .check(RUNTIME);
    }

    private static boolean mayUse(String from, String to) {
        return from.equals(to) || USES.get(from).stream().anyMatch(next -> mayUse(next, to));
    }

    private static String layer(JavaClass type) {
        return type.getPackageName().substring(ROOT.length()).replaceFirst("^\\.(internal\\.\\w+|\\w+).*", "$1");
    }

    private static JavaClasses mainClasses(String packageName) {
        return new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages(packageName);
    }
}
