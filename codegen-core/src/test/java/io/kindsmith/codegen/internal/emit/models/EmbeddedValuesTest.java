package io.kindsmith.codegen.internal.emit.models;

import static io.kindsmith.codegen.internal.emit.models.Crds.kind;
import static io.kindsmith.codegen.internal.emit.models.Crds.list;
import static io.kindsmith.codegen.internal.emit.models.Crds.object;
import static io.kindsmith.codegen.internal.emit.models.Crds.typeOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedCode;
import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.yaml.internal.Documents;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Values that are not of a class generated for their place: resources, fabric8's and the user's, and components. */
class EmbeddedValuesTest {
    @TempDir
    Path root;

    @Test
    void embeddedResourcesAndSchemalessKindsKeepEverything() {
        String embedded = "{type: object, x-kubernetes-embedded-resource: true, ";
        GeneratedProject project = new GeneratedProject(root)
                .crd(
                        "a.yaml",
                        kind(
                                "Crate",
                                "any: " + embedded + "x-kubernetes-preserve-unknown-fields: true}, known: " + embedded
                                        + "properties: {size: {type: integer}}}"))
                .crd("b.yaml", Crds.withSchema("Sack", "{type: object, x-kubernetes-preserve-unknown-fields: true}"));

        GeneratedCode code = project.generate();
        assertThat(typeOf(code, "CrateSpec", "Any")).isEqualTo("fabric8:GenericKubernetesResource");
        assertThat(typeOf(code, "Known", "Metadata")).isEqualTo("fabric8:ObjectMeta");
        RoundTrip roundTrip = new RoundTrip(project);
        roundTrip.assertUnchanged(resource("Crate", """
                spec: {any: {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [], x: null}, y: null, z: []},
                       known: {apiVersion: v1, kind: Box, metadata: {name: b}, size: 1}}"""));
        roundTrip.assertUnchanged(resource("Sack", "spec: {a: [1]}, plural: p, finalizers: [f], markedForDeletion: 1"));
    }

    @Test
    void requiredEmptyListsAreWrittenWithinListsAndMaps() {
        String term = object("matchFields: " + list(object("key: {type: string}, operator: {type: string}")));
        String selector =
                "{type: object, required: [nodeSelectorTerms], properties: {nodeSelectorTerms: " + list(term) + "}}";
        String affinity =
                object("nodeAffinity: " + object("requiredDuringSchedulingIgnoredDuringExecution: " + selector)
                        + ", podAffinity: "
                        + object("requiredDuringSchedulingIgnoredDuringExecution: "
                                + list(object("topologyKey: {type: string}, namespaces: " + list("{type: string}")))));
        GeneratedProject project = new GeneratedProject(root)
                .crd("a.yaml", kind("Crate", "zones: {type: object, additionalProperties: " + list(affinity) + "}"));

        assertThat(typeOf(project.generate(), "CrateSpec", "Zones")).isEqualTo("Map<String, List<fabric8:Affinity>>");
        new RoundTrip(project).assertUnchanged(resource("Crate", """
                spec: {zones: {a: [{}, {nodeAffinity: {}},
                  {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: []}}}]}}"""));
    }

    @Test
    void aClassOfTheUsersIsReadWrittenAndCopied() throws ReflectiveOperationException {
        GeneratedProject project = new GeneratedProject(root)
                .source("""
                        package org.shop;
                        public final class Money {
                            public record Price(long cents, java.util.List<String> notes) {}
                        }""")
                .crd(
                        "a.yaml",
                        kind("Crate", "prices: " + list(object("cents: {type: integer}")) + ", home: {type: string}"))
                .options(options -> options.existingClasses(Map.of(
                        "shop.example.com/v1/Crate.spec.prices", "org.shop.Money.Price",
                        "shop.example.com/v1/Crate.spec.home", "java.net.URI")));

        GeneratedCode code = project.generate();
        assertThat(typeOf(code, "CrateSpec", "Prices")).isEqualTo("List<Money.Price>");
        assertThat(typeOf(code, "CrateSpec", "Home")).isEqualTo("URI");
        Object crate = new RoundTrip(project)
                .assertUnchanged(resource("Crate", "spec: {prices: [{cents: 5, notes: [note]}], home: 'urn:shop'}"));
        assertThat(firstPrice(crate.getClass().getMethod("deepCopy").invoke(crate)))
                .isEqualTo(firstPrice(crate))
                .isNotSameAs(firstPrice(crate));
    }

    @Test
    void anExistingClassIsCopiedAsTheSettingsSay() throws Exception {
        GeneratedProject project = new GeneratedProject(root)
                .source("""
                        package org.shop;

                        public class Price {
                            public int cents;
                        }
                        """)
                .crd("crate.yaml", kind("Crate", "prices: " + list(object("cents: {type: integer}"))))
                .options(options -> options.immutableTypes(List.of("org.shop.Price"))
                        .existingClasses(Map.of("shop.example.com/v1/Crate.spec.prices", "org.shop.Price")));

        Object crate = new RoundTrip(project).read(resource("Crate", "spec: {prices: [{cents: 5}]}"));
        assertThat(firstPrice(crate.getClass().getMethod("deepCopy").invoke(crate)))
                .isSameAs(firstPrice(crate));
    }

    @Test
    void componentsAreNamedReusedAndMayBeRecursive() {
        GeneratedProject project = new GeneratedProject(root)
                .crd("api.yaml", Crds.read(Crds.resource("tree-openapi.yaml")))
                .options(options ->
                        options.classNames(Map.of("shop.example.com/v1/Tree.trunk.branches.leaf", "Foliage")));

        GeneratedCode code = project.generate();
        assertThat(Crds.models(code)).containsExactly("Branch", "EmbeddedTree", "Foliage", "Tree");
        assertThat(typeOf(code, "Branch", "Branches")).isEqualTo("List<Branch>");
        assertThat(typeOf(code, "Branch", "Owner")).isEqualTo("fabric8:LocalObjectReference");
        assertThat(typeOf(code, "Branch", "Weight")).isEqualTo("fabric8:Quantity");
        assertThat(typeOf(code, "Branch", "Grown")).isEqualTo("Instant");
        assertThat(typeOf(code, "Branch", "Knots")).isEqualTo("Object");
        new RoundTrip(project).assertUnchanged(resource("Tree", """
                trunk: {branches: [{branches: [], leaf: {green: true}, graft: {trunk: {}}}], knots: [[[]]],
                        owner: {name: a, newer: 1}, weight: 2Ki, grown: '2031-05-21T07:00:00Z'}"""));
    }

    private static Object firstPrice(Object crate) throws ReflectiveOperationException {
        Object spec = crate.getClass().getMethod("getSpec").invoke(crate);
        return ((List<?>) spec.getClass().getMethod("getPrices").invoke(spec)).get(0);
    }

    private static Map<?, ?> resource(String kind, String fields) {
        return (Map<?, ?>) Documents.read("{apiVersion: shop.example.com/v1, kind: " + kind + ", " + fields + "}")
                .get(0)
                .toUntyped();
    }
}
