package io.kindsmith.codegen.internal.lock;

import static io.kindsmith.codegen.internal.emit.models.Crds.kind;
import static io.kindsmith.codegen.internal.emit.models.Crds.list;
import static io.kindsmith.codegen.internal.emit.models.Crds.models;
import static io.kindsmith.codegen.internal.emit.models.Crds.object;
import static io.kindsmith.codegen.internal.emit.models.Crds.source;
import static io.kindsmith.codegen.internal.emit.models.Crds.typeOf;
import static io.kindsmith.codegen.internal.emit.models.Crds.withSchema;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedCode;
import io.kindsmith.codegen.Publisher;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a lock keeps when the schemas change, and what it refuses. */
class UpgradeTest {
    private static final String TEXT = "{type: string}";
    private static final String TLS = object("mode: " + TEXT);
    private static final String SELECTOR = "matchLabels: {type: object, additionalProperties: {type: string}}";
    private static final String EXPRESSIONS = ", matchExpressions: "
            + list(object("key: {type: string}, operator: {type: string}, values: " + list(TEXT)));

    @TempDir
    Path root;

    private Publisher publisher;

    @BeforeEach
    void start() {
        publisher = new Publisher(root);
    }

    private GeneratedCode upgrade(String specBefore, String specNow) throws Exception {
        return publisher
                .crds(kind("Shop", specBefore))
                .lock()
                .crds(kind("Shop", specNow))
                .release();
    }

    private static String shared(String left, String right) {
        return "left: " + object("port: " + object(left)) + ", right: "
                + object("extra: {type: boolean}, port: " + object(right));
    }

    @Test
    void aCallerCompiledAgainstOneReleaseRunsOnTheNext() throws Throwable {
        String listeners = "listeners: " + list(object("tls: " + TLS));
        publisher.crds(kind("Shop", listeners)).lock().compile("""
                package caller;
                import com.acme.shop.v1.*;
                public class Caller {
                    public static String run() {
                        Tls tls = Tls.builder().withMode("Terminate").build();
                        ShopSpec spec = ShopSpec.builder().addToListeners(Listener.builder().withTls(tls).build()).build();
                        return spec.getListeners().get(0).getTls().getMode();
                    }
                }
                """);
        Path jar = Files.createDirectories(root.resolve("caller-classes"));
        Files.move(root.resolve("release-1/target/classes/caller"), jar.resolve("caller"));

        String modes = object("mode: {type: string, enum: [Terminate]}");
        publisher.crds(kind("Shop", "tls: " + object("ca: " + TEXT) + ", listeners: " + list(object("tls: " + modes))));

        try (URLClassLoader next = new URLClassLoader(
                new URL[] {jar.toUri().toURL()}, publisher.compile().loader())) {
            assertThat(next.loadClass("caller.Caller").getMethod("run").invoke(null))
                    .isEqualTo("Terminate");
        }
        Files.delete(publisher.lockFile());
        assertThat(typeOf(publisher.generate(), "Listener", "Tls")).isEqualTo("ListenerTls");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {type: integer}                    | {type: integer, format: int32}               | Long
            {type: number}                     | {type: integer}                              | BigDecimal
            {x-kubernetes-int-or-string: true} | {type: string, enum: [a]}                    | LongOrString
            {type: string}                     | {type: string, enum: [a]}                    | String
            {type: string}                     | {type: string, format: date-time}            | String
            {type: string, enum: [a]}          | {type: string}                               | ShopFinish
            {type: object}                     | {type: object, properties: {a: {type: string}}} | Map<String, @Nullable Object>
            {x-kubernetes-preserve-unknown-fields: true} | {type: array, items: {type: string}} | Object
            """)
    void aTypeStaysWhileItHoldsTheValues(String before, String now, String type) throws Exception {
        GeneratedCode code = upgrade("finish: " + before, "finish: " + now);

        assertThat(typeOf(code, "ShopSpec", "Finish")).isEqualTo(type);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {type: integer, format: int32}    | {type: integer}                      | Integer to Long
            {type: integer}                   | {type: string}                       | Long to String
            {type: string, format: date-time} | {type: string}                       | java.time.Instant to String
            {type: string}                    | {type: array, items: {type: string}} | String to List<String>
            """)
    void aTypeThatCannotHoldTheValuesFailsUntilItIsAccepted(String before, String now, String change) throws Exception {
        publisher.crds(kind("Shop", "size: " + before)).lock().crds(kind("Shop", "size: " + now));
        String message = "shop.example.com/v1 ShopSpec.getSize() changes from " + change;

        assertThat(publisher.problems())
                .containsExactly(
                        "kindsmith.lock: [BreaksCallers] this change would break code that uses the client. To accept,"
                                + " run: mvn kindsmith:lock",
                        "kindsmith.lock:15: [BreakingChange] " + message);
        assertThat(publisher.lock().report().warnings()).containsExactly("Accepted: " + message);
        publisher.release();
    }

    @Test
    void everyRemovalIsListed() throws Exception {
        String withStatus = "storage: true, subresources: {status: {}}";
        publisher
                .crds(
                        kind("Shop", "tls: " + TLS + ", day: {type: string, enum: [Mon, Sun]}")
                                .replace("storage: true", withStatus),
                        kind("Stall", "a: " + TEXT))
                .lock()
                .crds(kind("Shop", "day: {type: string, enum: [Mon]}").replace("Namespaced", "Cluster"));

        assertThat(publisher.problems())
                .map(problem -> problem.replaceFirst(".*?] ", "").replace("shop.example.com/", ""))
                .containsExactly(
                        "these 5 changes would break code that uses the client. To accept, run: mvn kindsmith:lock",
                        "v1/Shop is no longer namespaced",
                        "the client of v1/Shop loses updateStatus, applyStatus",
                        "the kind v1/Stall is gone",
                        "v1 ShopDay.SUN is gone: the schema no longer allows \"Sun\"",
                        "v1 ShopSpec.getTls() is gone: the schema no longer has the field tls");
    }

    @Test
    void aRetiredNameWaitsForWhatHadIt() throws Exception {
        String rival = "door: " + object("tls: " + object("ca: " + TEXT))
                + ", dry_run: {type: boolean}, rule: {type: string, enum: [drop]}";
        publisher
                .crds(kind("Shop", "tls: " + TLS + ", dryRun: " + TEXT + ", rule: {type: string, enum: [Drop]}"))
                .lock()
                .crds(kind("Shop", "rule: {type: string, enum: [Keep]}"))
                .lock();

        GeneratedCode code = publisher
                .crds(kind("Shop", rival.replace("drop", "Keep, drop")))
                .release();
        assertThat(typeOf(code, "Door", "Tls")).isEqualTo("DoorTls");
        assertThat(source(code, "ShopSpec")).contains("getDryRun2()").doesNotContain("getDryRun()");
        assertThat(source(code, "ShopRule")).contains("DROP_LOWERCASE(").doesNotContain("DROP(");

        code = publisher
                .crds(kind("Shop", rival.replace("drop", "Keep, drop, Drop") + ", tls: " + TLS))
                .release();
        assertThat(typeOf(code, "ShopSpec", "Tls")).isEqualTo("Tls");
        assertThat(source(code, "ShopRule")).contains("DROP(\"Drop\")");
    }

    @Test
    void aSharedClassGetsTheFieldsOfAllItsPlaces() throws Exception {
        String name = "name: " + TEXT;
        GeneratedCode code = upgrade(
                shared(name + ", old: " + TEXT, name + ", old: " + TEXT),
                shared(
                        name + ", old: " + TEXT + ", number: {type: integer}, tls: " + TLS + ", odd: " + TLS,
                        name + ", number: " + TEXT + ", tls: " + object("ca: " + TEXT) + ", odd: " + list(TEXT)));

        assertThat(models(code)).containsExactlyInAnyOrder("Shop", "ShopSpec", "Left", "Right", "Port", "Tls");
        assertThat(source(code, "Tls")).contains("getMode()", "getCa()");
        assertThat(typeOf(code, "Port", "Old")).isEqualTo("String");
        assertThat(typeOf(code, "Port", "Number")).isEqualTo("LongOrString");
        assertThat(typeOf(code, "Port", "Odd")).isEqualTo("Object");
    }

    @Test
    void aFieldThatAnotherPlaceKeepsUndeclaredHoldsAnything() throws Exception {
        String open = "port: {x-kubernetes-preserve-unknown-fields: true, ";
        String name = "name: " + TEXT;

        GeneratedCode code = upgrade(
                shared(name, name).replace("port: {", open),
                shared(name, name + ", number: {type: integer}").replace("port: {", open));

        assertThat(typeOf(code, "Port", "Number")).isEqualTo("Object");
    }

    @Test
    void classesThatBecomeAlikeStayApartAndANewPlaceJoinsOne() throws Exception {
        String name = "name: " + TEXT;
        GeneratedCode code = upgrade(
                shared(name, "host: " + TEXT + ", " + name),
                shared("host: " + TEXT + ", " + name, "host: " + TEXT + ", " + name) + ", up: "
                        + object("on: " + TEXT + ", port: " + object("host: " + TEXT + ", " + name)));

        assertThat(List.of("Left", "Right", "Up"))
                .map(owner -> typeOf(code, owner, "Port"))
                .containsExactly("LeftPort", "RightPort", "LeftPort");
    }

    @Test
    void aTypeStaysFabric8sOrGeneratedWhenItsMatchChanges() throws Exception {
        GeneratedCode code = upgrade(
                "pods: " + object(SELECTOR + EXPRESSIONS) + ", racks: " + object(SELECTOR),
                "pods: " + object(SELECTOR + EXPRESSIONS + ", newer: " + TEXT) + ", racks: "
                        + object(SELECTOR + EXPRESSIONS));

        assertThat(typeOf(code, "ShopSpec", "Pods")).isEqualTo("fabric8:LabelSelector");
        assertThat(typeOf(code, "ShopSpec", "Racks")).isEqualTo("Racks");

        publisher.crds(kind(
                "Shop",
                "pods: " + object(SELECTOR.replace("{type: object", "{nullable: true, type: object") + EXPRESSIONS)
                        + ", racks: " + object(SELECTOR + EXPRESSIONS)));
        assertThat(publisher.problems()).last().asString().endsWith("model.LabelSelector to Pods");
    }

    @Test
    void newGroupsKindsAndFieldsGiveWay() throws Exception {
        String spec =
                "spec: " + object("dry-run: " + TEXT + ", door: " + TLS + ", since: {type: string, format: date}");
        publisher.crds(withSchema("Shop", object(spec))).lock();
        String clashes = spec.replace("dry-run", "dryRun: " + TEXT + ", sinceAsString: " + TEXT + ", dry-run");

        GeneratedCode code = publisher
                .crds(
                        withSchema("Shop", object("name: " + TEXT + ", " + clashes)),
                        kind("Door", "a: " + TEXT),
                        kind("ShopClient", "a: " + TEXT),
                        kind("Shop", "a: " + TEXT).replace("shop.example.com", "shop.acme.com"))
                .release();

        assertThat(source(code, "ShopSpec"))
                .containsPattern("getDryRun\\(\\) \\{\\s+return dryRun;")
                .containsPattern("\"dry-run\"\\)\\s+private @Nullable String dryRun;")
                .contains("getDryRun2()", "getSinceAsString2()");
        assertThat(source(code, "Shop")).contains("getName_()", "metadataOf(model).setName(name)");
        assertThat(source(code, "Door")).contains("getMode()");
        assertThat(models(code)).contains("DoorResource", "ShopClientResource");
        assertThat(code.sources()).containsKey("com/acme/shopacme/v1/Shop.java");
    }

    @Test
    void aFieldKeepsItsMethodsForExplicitNulls() throws Exception {
        GeneratedCode code = upgrade("fee: {type: integer, nullable: true}", "fee: {type: integer}");

        assertThat(source(code, "ShopSpec")).contains("setFeeNull()");
    }

    @Test
    void aComponentKeepsItsClassWhenItIsRenamedAndANewFieldSharesIt() throws Exception {
        String document = """
                {openapi: 3.0.0, info: {title: t, version: v},
                 paths: {/apis/shop.example.com/v1/shops: {get: {x-kubernetes-action: list,
                   x-kubernetes-group-version-kind: {group: shop.example.com, version: v1, kind: Shop}}}},
                 components: {schemas: {
                  Shop: {type: object, properties: {%s},
                    x-kubernetes-group-version-kind: [{group: shop.example.com, version: v1, kind: Shop}]},
                  %s: {type: object, properties: {next: {$ref: '#/components/schemas/%2$s'}}}}}}
                """;
        String field = "%s: {$ref: '#/components/schemas/%s'}";
        publisher
                .crds(document.formatted(field.formatted("trunk", "Branch"), "Branch"))
                .lock();

        GeneratedCode code = publisher
                .crds(document.formatted(
                        field.formatted("added", "Twig") + ", " + field.formatted("trunk", "Twig"), "Twig"))
                .release();

        assertThat(models(code)).containsExactlyInAnyOrder("Shop", "Branch");
        assertThat(typeOf(code, "Shop", "Added")).isEqualTo("Branch");
    }

    @Test
    void settingsWinOverTheLock() throws Exception {
        String shop = "shop.example.com/v1/Shop";
        publisher
                .crds(kind(
                        "Shop",
                        "tls: " + TLS + ", raw: {type: object}, door: " + TLS + ", pods: "
                                + object(SELECTOR + EXPRESSIONS)))
                .lock()
                .options(options -> options.classNames(
                                Map.of(shop, "Store", shop + ".spec.tls", "Security", shop + ".spec.raw", "Raw"))
                        .existingClasses(Map.of(shop + ".spec.door", "io.fabric8.kubernetes.api.model.Probe"))
                        .reuseKubernetesTypes(false));

        assertThat(models(publisher.release()))
                .containsExactlyInAnyOrder("Store", "ShopSpec", "Security", "Raw", "Pods", "MatchExpression");
        assertThat(publisher.lockText()).contains("class Tls retired", "class Shop retired");

        publisher.options(options -> options.groupNames(Map.of("shop.example.com", "mall")));
        assertThat(publisher.release().sources()).containsKey("com/acme/mall/v1/StoreClient.java");
    }

    @Test
    void aSettingForOnePlaceSplitsItsSharedClassAndThatNeedsAccepting() throws Exception {
        String both = "name: " + TEXT + ", tls: " + TLS;
        publisher
                .crds(kind("Shop", shared(both, both)))
                .lock()
                .options(options -> options.existingClasses(Map.of(
                        "shop.example.com/v1/Shop.spec.left.port.tls", "io.fabric8.kubernetes.api.model.Probe")));

        assertThat(publisher.problems()).last().asString().endsWith("Left.getPort() changes from Port to LeftPort");
        GeneratedCode code = publisher.lock().release();
        assertThat(typeOf(code, "LeftPort", "Tls")).isEqualTo("fabric8:Probe");
        assertThat(typeOf(code, "Port", "Tls")).isEqualTo("Tls");
    }

    @Test
    void aSettingDoesNotExcuseAnotherFieldThatChangesToItsClass() throws Exception {
        String spec = "shop.example.com/v1/Shop.spec.";
        String pods = object(SELECTOR + EXPRESSIONS);
        String same = "tls: " + TLS + ", pods: " + pods;
        publisher
                .options(options -> options.classNames(Map.of(spec + "tls", "Security"))
                        .existingClasses(Map.of(spec + "pods", "io.fabric8.kubernetes.api.model.LabelSelector")))
                .crds(kind("Shop", same + ", door: " + object("tls: " + TEXT) + ", racks: " + TEXT))
                .lock()
                .crds(kind("Shop", same + ", door: " + object("tls: " + TLS) + ", racks: " + pods));

        assertThat(publisher.problems().stream().skip(1))
                .map(problem -> problem.replaceFirst(".*/v1 ", ""))
                .containsExactly(
                        "Door.getTls() changes from String to Security",
                        "ShopSpec.getRacks() changes from String to io.fabric8.kubernetes.api.model.LabelSelector");
    }

    @Test
    void aFieldThatIsMappedToInstantLeavesItsNeighbourTheNameAsString() throws Exception {
        publisher
                .options(options ->
                        options.existingClasses(Map.of("shop.example.com/v1/Shop.spec.opened", "java.time.Instant")))
                .crds(kind("Shop", "opened: " + TEXT + ", openedAsString: " + TEXT))
                .lock();
        String locked = publisher.lockText();

        assertThat(typeOf(publisher.release(), "ShopSpec", "OpenedAsString")).isEqualTo("String");
        assertThat(publisher.lockText()).isEqualTo(locked);
    }

    @Test
    void aMappedFieldThatBecomesAListIsABreak() throws Exception {
        publisher
                .options(options -> options.reuseKubernetesTypes(false)
                        .existingClasses(
                                Map.of("shop.example.com/v1/Shop.spec.door", "io.fabric8.kubernetes.api.model.Probe")))
                .crds(kind("Shop", "door: " + TLS))
                .lock()
                .crds(kind("Shop", "door: " + list(TLS)));

        assertThat(publisher.problems()).last().asString().endsWith("to List<io.fabric8.kubernetes.api.model.Probe>");
    }

    @Test
    void aSettingThatTakesALockedNameIsABreak() throws Exception {
        publisher
                .crds(kind("Shop", "tls: " + TLS + ", door: " + object("a: " + TEXT)))
                .lock()
                .options(options -> options.classNames(Map.of("shop.example.com/v1/Shop.spec.door", "Tls")));

        assertThat(publisher.problems()).last().asString().endsWith("getTls() changes from Tls to ShopTls");
    }
}
