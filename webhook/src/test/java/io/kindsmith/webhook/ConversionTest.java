package io.kindsmith.webhook;

import static io.kindsmith.webhook.Cheeses.ALPHA;
import static io.kindsmith.webhook.Cheeses.BETA;
import static io.kindsmith.webhook.Cheeses.CONVERSION;
import static io.kindsmith.webhook.Yaml.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.testkit.RoundTrips;
import io.kindsmith.webhook.Cheeses.Alpha;
import io.kindsmith.webhook.Cheeses.AlphaPort;
import io.kindsmith.webhook.Cheeses.AlphaSpec;
import io.kindsmith.webhook.Cheeses.Beta;
import io.kindsmith.webhook.internal.tree.Trees;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConversionTest {
    private static final String KEPT = "kindsmith.io/conversion-data";

    private static Map<String, Object> cheese(String version, String fields) {
        return Yaml.object(
                "{apiVersion: shop.example.com/%s, kind: Cheese, metadata: {name: brie, namespace: shop}, %s}"
                        .formatted(version, fields));
    }

    private static Map<String, Object> to(String version, Map<String, Object> object) {
        return Trees.fields(Trees.of(CONVERSION.convert(object, "shop.example.com/" + version)));
    }

    private static Map<String, Object> annotated(Map<String, Object> object, String name, String value) {
        Object annotations = Trees.with(Trees.at(object, "metadata", "annotations"), name, value);
        return Trees.with(object, "metadata", Trees.with(object.get("metadata"), "annotations", annotations));
    }

    private static Map<String, Object> withSpec(Map<String, Object> object, String name, Object value) {
        return Trees.with(object, "spec", Trees.with(object.get("spec"), name, value));
    }

    @Test
    void whatBothVersionsHoldIsCarriedOverWithNoAnnotation() {
        String same = "image: a, weight: 0.1234567890123, serial: 9007199254740993, milk: goat,"
                + " config: {a: [1, {b: null}], big: 1.0e+300}, ports: [{name: web, port: 80}]";
        Map<String, Object> old = cheese("v1alpha1", "spec: {size: 5, " + same + "}, status: {ready: 0}");

        assertThat(to("v1beta1", old))
                .isEqualTo(cheese("v1beta1", "spec: {replicas: 5, " + same + "}, status: {ready: 0}"));
        assertThat(to("v1alpha1", to("v1beta1", old))).isEqualTo(old);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "spec: {}", "status: {}", "spec: {ports: []}"})
    void nothingIsInventedForAPartialObject(String fields) {
        assertThat(to("v1beta1", cheese("v1alpha1", fields))).isEqualTo(cheese("v1beta1", fields));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a new field    | {replicas: 5, rind: wax}          | {size: 5}           | {size: 7}           | {replicas: 7, rind: wax}
            cleared        | {replicas: 5, rind: wax}          | {size: 5}           | {}                  | {rind: wax}
            rounded        | {timeoutSeconds: 90}              | {timeoutMinutes: 1} | {timeoutMinutes: 1, size: 1} | {timeoutSeconds: 90, replicas: 1}
            rounded, set   | {timeoutSeconds: 90}              | {timeoutMinutes: 1} | {timeoutMinutes: 2} | {timeoutSeconds: 120}
            rounded, unset | {timeoutSeconds: 90}              | {timeoutMinutes: 1} | {}                  | {}
            another type   | {retries: 3}                      | {}                  | {size: 1}           | {retries: 3, replicas: 1}
            a new constant | {milk: sheep}                     | {}                  | {size: 1}           | {milk: sheep, replicas: 1}
            constant, set  | {milk: sheep}                     | {}                  | {milk: cow}         | {milk: cow}
            too big an int | {batch: 5000000000}               | {}                  | {size: 1}           | {batch: 5000000000, replicas: 1}
            hidden winner  | {minReplicas: 2, replicas: 9}     | {size: 2}           | {size: 2, image: a} | {minReplicas: 2, replicas: 9, image: a}
            overruled      | {minReplicas: 2, rind: wax}       | {size: 2}           | {size: 7}           | {replicas: 7, rind: wax}
            first of many  | {hosts: [a, b, c]}                | {host: a}           | {host: z}           | {hosts: [z, b, c]}
            now the second | {hosts: [a, b, c]}                | {host: a}           | {host: b}           | {hosts: [b, c]}
            none of many   | {hosts: [a, b, c]}                | {host: a}           | {}                  | {}
            moved, cleared | {cellar: {room: a, damp: true}}   | {room: a}           | {}                  | {cellar: {damp: true}}
            and required   | {tls: {secret: a, strict: true}}  | {secret: a}         | {}                  | {}
            object removed | {box: {width: 1, wood: oak}}      | {box: {width: 1}}   | {}                  | {}
            free-form      | {config: {a: 1}, rind: wax}       | {config: {a: 1}}    | {config: {}}        | {config: {}, rind: wax}
            """)
    void keptDataComesBackUnlessAnEditIsAtOddsWithIt(
            String what, String hub, String shown, String edited, String after) {
        Map<String, Object> original = cheese("v1beta1", "spec: " + hub);
        Map<String, Object> old = to("v1alpha1", original);

        assertThat(old.get("spec")).isEqualTo(tree(shown));
        assertThat(to("v1beta1", old)).isEqualTo(original);
        assertThat(to("v1beta1", Trees.with(old, "spec", tree(edited))).get("spec"))
                .isEqualTo(tree(after));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            reordered | [{name: b, port: 2}, {name: a, port: 1}] | [{name: b, port: 2, protocol: UDP}, {name: a, port: 1, protocol: TCP}]
            swapped   | [{name: a, port: 2}, {name: b, port: 1}] | [{name: a, port: 2, protocol: TCP}, {name: b, port: 1, protocol: UDP}]
            removed   | [{name: b, port: 2}]                     | [{name: b, port: 2, protocol: UDP}]
            replaced  | [{name: c, port: 1}, {name: b, port: 2}] | [{name: c, port: 1}, {name: b, port: 2, protocol: UDP}]
            emptied   | []                                       | []
            """)
    void keptDataFollowsANamedItem(String what, String edited, String after) {
        Map<String, Object> old = to(
                "v1alpha1",
                cheese(
                        "v1beta1",
                        "spec: {ports: [{name: a, port: 1, protocol: TCP}, {name: b, port: 2, protocol: UDP}]}"));

        assertThat(Trees.at(to("v1beta1", withSpec(old, "ports", tree(edited))), "spec", "ports"))
                .isEqualTo(tree(after));
    }

    @Test
    void keptDataFollowsAnItemWithNoNameThroughRandomEdits() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            List<Object> routes = new ArrayList<>();
            for (long i = random.nextInt(6); i >= 0; i--) {
                routes.add(Map.of("path", "/" + i, "backend", "b" + i, "method", "PUT", "priority", i));
            }
            Map<String, Object> old = to("v1alpha1", withSpec(cheese("v1beta1", ""), "routes", routes));

            List<Object> expected = new ArrayList<>();
            for (Object route : routes) {
                switch (random.nextInt(5)) {
                    case 0 -> expected.add(Trees.with(route, "path", "/edited" + expected.size()));
                    case 1 -> expected.add(Trees.with(route, "backend", null));
                    case 2 -> expected.add(Map.of("path", "/new" + expected.size(), "method", "POST"));
                    case 3 -> expected.add(route);
                    default -> {}
                }
            }
            Collections.shuffle(expected, random);
            List<?> edited = expected.stream()
                    .map(route -> Trees.with(route, "priority", null))
                    .toList();

            assertThat(Trees.at(to("v1beta1", withSpec(old, "routes", edited)), "spec", "routes"))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
        }
    }

    @Test
    void anEditAtOddsWithEveryItemOfALongListCostsNoOtherField() {
        var conversion = Conversion.hub(BETA).spoke(ALPHA, Cheeses::toHub, (hub, old) -> {
            old.getSpec().ports = hub.getSpec().ports.stream()
                    .map(it -> new AlphaPort(it.name(), it.protocol() == null ? it.port() : Integer.valueOf(53)))
                    .toList();
        });
        Map<String, Object> hub = withSpec(
                cheese("v1beta1", "spec: {rind: wax}, status: {ready: 1, phase: Ripe}"),
                "ports",
                ports("protocol", "DNS"));
        Map<String, Object> edited = withSpec(conversion.convert(hub, ALPHA.apiVersion()), "ports", ports("port", 80L));

        Map<String, Object> back = conversion.convert(edited, BETA.apiVersion());

        assertThat(back.get("spec")).isEqualTo(Map.of("rind", "wax", "ports", ports("port", 80L)));
        assertThat(back.get("status")).isEqualTo(hub.get("status"));
    }

    private static List<Map<String, Object>> ports(String field, Object value) {
        return IntStream.range(0, 80)
                .mapToObj(i -> Map.of("name", "p" + i, field, value))
                .toList();
    }

    /** Clients then skip that object, where a failed conversion would fail their whole list. */
    @Test
    void aValueThatFitsNeitherClassIsCarriedOverIfItNeedsNoFunction() {
        String same = "ports: [{name: a, port: 5000000000}, {name: b, port: 2}]}, status: {ready: 5000000000}";
        Map<String, Object> old = cheese("v1alpha1", "spec: {size: 5, " + same);

        assertThat(to("v1beta1", old)).isEqualTo(cheese("v1beta1", "spec: {replicas: 5, " + same));
        assertThat(to("v1alpha1", to("v1beta1", old))).isEqualTo(old);
    }

    @Test
    void itemsThatLookAlikeKeepTheirDataWhetherOrNotTheServerHasFilledInDefaults() {
        Map<String, Object> hub = cheese("v1beta1", "spec: {routes: [{priority: 1}, {}, {priority: 2}]}");
        Map<String, Object> old = to("v1alpha1", hub);
        Object defaulted = tree("[{method: GET}, {method: GET}, {method: GET}]");

        assertThat(to("v1beta1", old).get("spec")).isEqualTo(hub.get("spec"));
        assertThat(to("v1beta1", withSpec(old, "routes", defaulted)).get("spec"))
                .isEqualTo(hub.get("spec"));
    }

    @Test
    void aSpecThatAnApplyHasEmptiedIsAbsent() {
        assertThat(to("v1alpha1", cheese("v1beta1", "spec: null"))).isEqualTo(cheese("v1alpha1", ""));
    }

    @Test
    void aFieldThatOnlyTheClustersCrdHasSurvivesWhetherOrNotItIsPruned() {
        Map<String, Object> hub = cheese("v1beta1", "spec: {future: {a: 1}}");
        Map<String, Object> old = to("v1alpha1", hub);

        assertThat(old.get("spec")).isEqualTo(hub.get("spec"));
        assertThat(to("v1beta1", withSpec(old, "future", null))).isEqualTo(hub);
        assertThat(to("v1beta1", withSpec(old, "future", 2L)).get("spec")).isEqualTo(tree("{future: 2}"));
    }

    @Test
    void randomObjectsOfEachVersionSurviveEachOther() {
        RoundTrips.check(Beta.class, CONVERSION::convert);
    }

    @Test
    void eachOfThreeVersionsKeepsItsOwnFields() {
        Map<String, Object> stable = to("v1", cheese("v1alpha1", "spec: {size: 5, retries: many, host: a}"));
        Map<String, Object> hub = to("v1beta1", withSpec(stable, "origin", "Meaux"));
        Map<String, Object> old = withSpec(to("v1alpha1", withSpec(hub, "rind", "wax")), "size", 6L);

        assertThat(old.get("spec")).isEqualTo(tree("{size: 6, retries: many, host: a}"));
        assertThat(to("v1", old).get("spec")).isEqualTo(tree("{replicas: 6, origin: Meaux}"));
        assertThat(to("v1beta1", to("v1", old)).get("spec")).isEqualTo(tree("{replicas: 6, rind: wax, hosts: [a]}"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{broken",
                "[]",
                "gzip:AAAA",
                "gzip:!",
                "{'v1beta1': 7}",
                "{'v1beta1': {'fields': {'spec': {'items': [1], 'missing': [{'at': -4}]}}}}",
                "{'v1beta1': {'fields': {'metadata': {'value': {'name': 'other'}}}}}",
                "{'v1beta1': {'fields': {'spec': {'fields': {'rind': {'value': {'not': 'text'}}}}}}}",
                "{'v1beta1': {'fields': {'spec': {'fields': {'minReplicas': {'value': 99}}}}}}",
                "{'v1beta1': {'fields': {'spec': {'fields': {'image': {'value': 'forged'}}}}}}",
                "{'v1alpha1': {'fields': {'spec': {'fields': {'size': {'value': 99}}}}}}"
            })
    void aDamagedOrForgedAnnotationChangesNothingThatTheVersionShows(String annotation) {
        Map<String, Object> old = annotated(cheese("v1alpha1", "spec: {size: 5}"), KEPT, annotation.replace('\'', '"'));

        assertThat(to("v1beta1", old)).isEqualTo(cheese("v1beta1", "spec: {replicas: 5}"));
    }

    /** Stored objects hold this text, so later releases must go on reading it. */
    @Test
    void theAnnotationKeepsItsFormat() {
        Map<String, Object> hub = cheese(
                "v1beta1",
                "spec: {rind: wax, timeoutSeconds: 90, hosts: [a, b], ports: [{name: a, protocol: TCP}],"
                        + " routes: [{method: PUT, priority: 1}]}");

        assertThat(Trees.parse(Trees.text(to("v1alpha1", hub), "metadata", "annotations", KEPT)))
                .isEqualTo(tree("""
                v1beta1:
                  fields:
                    spec:
                      fields:
                        rind: {value: wax}
                        timeoutSeconds: {value: 90, over: nxxYYE-j}
                        hosts: {items: [{at: 0, is: U_BGYBxj}], missing: [{at: 1, value: b}]}
                        ports:
                          keys: [name]
                          items: [{at: 0, is: fvu_jUZ1, key: zGxaTbi3, loss: {fields: {protocol: {value: TCP}}}}]
                        routes:
                          items: [{at: 0, is: CZbafn4F, traits: [_Uofz6Ok], loss: {fields: {priority: {value: 1}}}}]
                """));
    }

    @Test
    void muchKeptDataIsCompressedAndTooMuchIsRefused() {
        Map<String, Object> hub = withSpec(cheese("v1beta1", ""), "rind", "wax ".repeat(200_000));
        assertThat(to("v1beta1", to("v1alpha1", hub))).isEqualTo(hub);

        byte[] noise = new byte[100_000];
        new Random(1).nextBytes(noise);
        Map<String, Object> fits = withSpec(hub, "rind", Base64.getEncoder().encodeToString(noise));
        assertThat(to("v1beta1", to("v1alpha1", fits))).isEqualTo(fits);
        assertThatThrownBy(() -> to("v1alpha1", annotated(fits, "note", "x".repeat(150_000))))
                .isInstanceOf(ConversionException.class)
                .hasMessageContainingAll("Cheese shop/brie", "to shop.example.com/v1alpha1", KEPT, "256 KiB");
    }

    @Test
    void aFunctionMayChangeOnlyLabelsAndAnnotationsOfTheMetadata() {
        Map<String, Object> old = Trees.with(
                cheese("v1alpha1", ""),
                "metadata",
                tree("{name: brie, future: 1, creationTimestamp: null, managedFields: [{manager: me, fieldsV1: {}}]}"));
        var labelling = Conversion.hub(BETA)
                .spoke(ALPHA, (from, to) -> to.getMetadata().setLabels(Map.of("a", "b")), (from, to) -> {});
        var renaming =
                Conversion.hub(BETA).spoke(ALPHA, (from, to) -> to.getMetadata().setName("other"), (from, to) -> {});

        assertThat(Trees.of(labelling.convert(old, BETA.apiVersion()).get("metadata")))
                .isEqualTo(Trees.with(old.get("metadata"), "labels", Map.of("a", "b")));
        assertThatThrownBy(() -> renaming.convert(old, BETA.apiVersion())).hasMessageContaining("metadata.name");
    }

    public record Spec(int replicas, String image) {}

    @SuppressWarnings("serial")
    @Group("shop.example.com")
    @Version("v1beta1")
    @Kind("Cheese")
    @Plural("cheeses")
    public static final class WithRecord extends CustomResource<Spec, Void> implements Namespaced {}

    @ParameterizedTest
    @ValueSource(ints = {0, 5})
    void aFunctionMayReplaceARecordAndSetAPrimitiveToZero(int size) {
        ResourceType<WithRecord> hub = ResourceType.of(WithRecord.class);
        var conversion = Conversion.hub(hub)
                .spoke(
                        ALPHA,
                        (from, to) -> to.setSpec(
                                new Spec(from.getSpec().size, to.getSpec().image())),
                        (from, to) -> to.getSpec().size = from.getSpec().replicas());

        assertThat(Trees.of(conversion.convert(
                        cheese("v1alpha1", "spec: {size: " + size + ", image: a, serial: 1}"), hub.apiVersion())))
                .isEqualTo(cheese("v1beta1", "spec: {replicas: " + size + ", image: a, serial: 1}"));
    }

    @Test
    void convertsTypedObjects() {
        Alpha old = new Alpha();
        old.setSpec(new AlphaSpec());
        old.getSpec().size = 5;

        Beta hub = CONVERSION.convert(old, BETA);
        hub.getSpec().rind = "wax";

        assertThat(hub.getSpec().replicas).isEqualTo(5);
        assertThat(CONVERSION.convert(CONVERSION.convert(hub, ALPHA), BETA).getSpec().rind)
                .isEqualTo("wax");
    }

    @Test
    void mistakesAreNamed() {
        assertThatThrownBy(() -> to("v9", cheese("v1", "")))
                .hasMessageContaining("no spoke for \"shop.example.com/v9\"");
        assertThatThrownBy(() -> to("v1beta1", cheese("v1alpha1", "spec: {size: 5000000000}")))
                .hasMessageContainingAll("Cheese shop/brie", "spec.size does not fit");
        assertThatThrownBy(() -> CONVERSION.spoke(ALPHA)).hasMessageContaining("already");
        assertThatThrownBy(() -> CONVERSION.spoke(ResourceType.of(ConfigMap.class)))
                .hasMessageContaining("configmaps.v1 is not in the CRD cheeses.shop.example.com");
        assertThatThrownBy(() -> Conversion.hub(
                        ResourceType.builder(Beta.class).plural("curds").build()))
                .hasMessageContaining("no META-INF/fabric8/curds.shop.example.com-v1.yml");
    }
}
