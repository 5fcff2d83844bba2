package io.kindsmith.codegen.internal.shape.naming;

import static io.kindsmith.codegen.internal.emit.models.Crds.kind;
import static io.kindsmith.codegen.internal.emit.models.Crds.list;
import static io.kindsmith.codegen.internal.emit.models.Crds.models;
import static io.kindsmith.codegen.internal.emit.models.Crds.object;
import static io.kindsmith.codegen.internal.emit.models.Crds.source;
import static io.kindsmith.codegen.internal.emit.models.Crds.typeOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedCode;
import io.kindsmith.codegen.GeneratedProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassNamesTest {
    private static final String A = object("a: {type: string}");
    private static final String B = object("b: {type: string}");
    private static final String DESCRIBED = object("host: {type: string, description: Where to connect.}");

    @TempDir
    Path root;

    @Test
    void aClassIsCalledAfterItsFieldInTheSingular() {
        GeneratedCode code = generate(kind("Till", "cashDrawer: " + A + ", refundPolicies: " + list(B)));

        assertThat(models(code)).containsExactly("CashDrawer", "RefundPolicy", "Till", "TillSpec");
    }

    @Test
    void aVagueOrCommonNameGetsItsOwnersInFront() {
        GeneratedCode code = generate(kind(
                "Till",
                "config: " + A + ", service: " + A + ", string: " + A + ", con: " + A + ", drawer: "
                        + object("finish: {type: string, enum: [oak]}")));

        assertThat(models(code))
                .containsExactlyInAnyOrder(
                        "Till",
                        "TillSpec",
                        "TillConfig",
                        "TillService",
                        "TillString",
                        "TillCon",
                        "Drawer",
                        "DrawerFinish");
    }

    @Test
    void aNameDoesNotStartWithThatOfAClassItDoesNotBelongTo() {
        String lock = object("mode: {type: string, enum: [key]}");
        GeneratedCode code = generate(kind("Till", "lock: " + A + ", drawer: " + object("lock: " + lock)));

        assertThat(typeOf(code, "TillSpec", "Lock")).isEqualTo("Lock");
        assertThat(typeOf(code, "DrawerLock", "Mode")).isEqualTo("DrawerLockMode");
        assertThat(models(generate(kind("Till", "till: " + lock)))).contains("TillMode");
    }

    @Test
    void aNameThatTwoWantGoesToNeitherWhateverTheirOrder() {
        String till = kind("Till", "lock: " + A);
        String safe = kind("Safe", "lock: " + B);

        assertThat(models(generate(till + safe)))
                .contains("TillLock", "SafeLock")
                .doesNotContain("Lock");
        assertThat(generate(safe + till).sources())
                .isEqualTo(generate(till + safe).sources());
    }

    @Test
    void aNewDeeperFieldRenamesNothing() {
        String before = "lock: " + A + ", primary: " + DESCRIBED + ", drawer: ";
        GeneratedCode code = generate(kind("Till", before + object("lock: " + B + ", backup: " + DESCRIBED)));

        assertThat(models(generate(kind("Till", before + B))))
                .containsExactly("Drawer", "Lock", "Primary", "Till", "TillSpec");
        assertThat(typeOf(code, "TillSpec", "Lock")).isEqualTo("Lock");
        assertThat(typeOf(code, "TillSpec", "Primary")).isEqualTo("Primary");
        assertThat(typeOf(code, "Drawer", "Lock")).isEqualTo("DrawerLock");
        assertThat(typeOf(code, "Drawer", "Backup")).isEqualTo("Primary");
    }

    @Test
    void oneShapeUnderOneNameOrWithTheSameDescriptionsIsOneClass() {
        GeneratedCode code = generate(
                kind("Till", "lock: " + A + ", bankEndpointUrl: " + DESCRIBED + ", taxEndpointUrl: " + DESCRIBED)
                        + kind("Safe", "locks: " + list(A)));

        assertThat(models(code)).containsExactly("EndpointUrl", "Lock", "Safe", "SafeSpec", "Till", "TillSpec");
    }

    @Test
    void shapesThatOnlyLookAlikeStayApart() {
        GeneratedCode code = generate(kind("Till", "drawer: " + A + ", printer: " + A));

        assertThat(models(code)).contains("Drawer", "Printer");
    }

    @Test
    void kindsShareASpecOnlyIfTheirNamesSaySo() {
        String spec = "host: {type: string, description: Where to connect.}";
        GeneratedCode code = generate(kind("Till", spec) + kind("ClusterTill", spec) + kind("Safe", spec));

        assertThat(typeOf(code, "ClusterTill", "Spec")).isEqualTo("TillSpec");
        assertThat(typeOf(code, "Safe", "Spec")).isEqualTo("SafeSpec");
    }

    @Test
    void aListsItemsTakeTheNameThatTheirDescriptionGives() {
        String items = "{type: object, description: 'PriceRule defines a price.', properties: {a: {type: string}}}";

        assertThat(typeOf(generate(kind("Till", "discounts: " + list(items))), "TillSpec", "Discounts"))
                .isEqualTo("List<PriceRule>");
    }

    @Test
    void aSharedClassStatesOnlyTheLimitsThatHoldEverywhere() {
        GeneratedCode code = generate(kind("Till", "lock: " + object("pin: {type: integer, minimum: 1, default: 1111}"))
                + kind("Safe", "lock: " + object("pin: {type: integer, minimum: 1, default: 2222}")));

        assertThat(source(code, "Lock")).contains("Minimum: {@code 1}").doesNotContain("1111", "2222");
    }

    private GeneratedCode generate(String crds) {
        return new GeneratedProject(root).crd("crds.yaml", crds).generate();
    }
}
