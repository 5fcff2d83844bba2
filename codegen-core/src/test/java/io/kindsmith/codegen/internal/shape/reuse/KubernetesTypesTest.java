package io.kindsmith.codegen.internal.shape.reuse;

import static io.kindsmith.codegen.internal.emit.models.Crds.kind;
import static io.kindsmith.codegen.internal.emit.models.Crds.list;
import static io.kindsmith.codegen.internal.emit.models.Crds.object;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedCode;
import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.internal.emit.models.Crds;
import io.kindsmith.codegen.internal.names.Words;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KubernetesTypesTest {
    private static final String QUANTITY = "{x-kubernetes-int-or-string: true,"
            + " pattern: '^(\\+|-)?[0-9]+(([KMGTPE]i)|[numkMGTPE]|([eE][0-9]+))?$'}";
    private static final String QUANTITIES = "{type: object, additionalProperties: " + QUANTITY + "}";
    private static final String RESOURCES = object("limits: " + QUANTITIES + ", requests: " + QUANTITIES);
    private static final String PORT = "name: {type: string}, protocol: {type: string}, containerPort: ";

    @TempDir
    Path root;

    @Test
    void everyKnownTypeIsInFabric8WithItsCoreFields() {
        try (UserClasses classes = new UserClasses(GeneratedProject.CLASS_PATH, List.of())) {
            assertThat(KnownType.ALL)
                    .allSatisfy(known -> assertThat(classes.model(known.model()).flatMap(classes::describe))
                            .hasValueSatisfying(
                                    model -> assertThat(model.fields().keySet()).containsAll(known.core())));
        }
    }

    @Test
    void aTypeFromAnOlderKubernetesIsReused() {
        assertThat(typeOf("thing", RESOURCES)).isEqualTo("fabric8:ResourceRequirements");
        assertThat(typeOf("thing", QUANTITY)).isEqualTo("fabric8:Quantity");
    }

    @Test
    void reuseCanBeSwitchedOff() {
        GeneratedCode code = new GeneratedProject(root)
                .crd("crd.yaml", kind("Till", "budget: " + RESOURCES))
                .options(options -> options.reuseKubernetesTypes(false))
                .generate();

        assertThat(Crds.typeOf(code, "Budget", "Limits")).isEqualTo("Map<String, LongOrString>");
    }

    @Test
    void aTypeWithAFieldOfItsOwnIsGenerated() {
        assertThat(typeOf(
                        "thing",
                        object("limits: " + QUANTITIES + ", requests: " + QUANTITIES + ", burst: {type: boolean}")))
                .isEqualTo("Thing");
    }

    @Test
    void anIntegerThatMayNotFitIsGenerated() {
        assertThat(typeOf("thing", object(PORT + "{type: integer, format: int32}")))
                .isEqualTo("fabric8:ContainerPort");
        assertThat(typeOf("thing", object(PORT + "{type: integer}"))).isEqualTo("Thing");
        assertThat(typeOf("thing", object(PORT + "{type: integer, format: int32, maximum: 4294967295}")))
                .isEqualTo("Thing");
    }

    @Test
    void anExplicitNullWithinIsGenerated() {
        assertThat(typeOf("thing", object(PORT + "{type: integer, format: int32, nullable: true}")))
                .isEqualTo("Thing");
    }

    @Test
    void anIntOrStringIsNoQuantity() {
        String values = "{type: object, additionalProperties: {x-kubernetes-int-or-string: true}}";

        assertThat(typeOf("thing", object("limits: " + values + ", requests: " + values)))
                .isEqualTo("Thing");
    }

    @Test
    void aListWhoseDefaultWouldReplaceAnEmptyOneIsGenerated() {
        String alias = "ip: {type: string}, hostnames: {type: array, items: {type: string}";

        assertThat(typeOf("thing", object(alias + "}"))).isEqualTo("fabric8:HostAlias");
        assertThat(typeOf("thing", object(alias + ", default: [localhost]}"))).isEqualTo("Thing");
    }

    @Test
    void aClassThatFillsInFieldsIsReusedOnlyWhereTheyAreRequired() {
        String owner = "{type: object, required: [%s], properties: {apiVersion: {type: string}, kind: {type: string},"
                + " name: {type: string}, uid: {type: string}, controller: {type: boolean}, blockOwnerDeletion: {type: boolean}}}";

        assertThat(typeOf("thing", owner.formatted("apiVersion, kind"))).isEqualTo("fabric8:OwnerReference");
        assertThat(typeOf("thing", owner.formatted("name"))).isEqualTo("Thing");
    }

    @Test
    void aCommonShapeNeedsANameOrADescriptionToo() {
        String name = object("name: {type: string}");
        String key = "name: {type: string}, optional: {type: boolean}, key: {type: string";

        assertThat(typeOf("thing", name)).isEqualTo("Thing");
        assertThat(typeOf("imagePullSecrets", list(name))).isEqualTo("List<fabric8:LocalObjectReference>");
        assertThat(typeOf("thing", object(key + "}"))).isEqualTo("Thing");
        assertThat(typeOf("thing", object(key + ", description: The key to select.}")))
                .isEqualTo("fabric8:ConfigMapKeySelector");
        assertThat(typeOf("tokenSecretRef", object(key + "}"))).isEqualTo("fabric8:SecretKeySelector");
        assertThat(typeOf("options", list(object("name: {type: string}, value: {type: string}"))))
                .isEqualTo("List<TillOption>");
    }

    @Test
    void aShapeThatTwoTypesHaveUnderOneNameIsGenerated() {
        String either = "{x-kubernetes-int-or-string: true}";

        assertThat(typeOf("rollingUpdate", object("maxSurge: " + either + ", maxUnavailable: " + either)))
                .isEqualTo("RollingUpdate");
    }

    private String typeOf(String field, String schema) {
        GeneratedCode code = new GeneratedProject(root)
                .crd("crd.yaml", kind("Till", field + ": " + schema))
                .generate();
        return Crds.typeOf(code, "TillSpec", Words.upperCamel(field));
    }
}
