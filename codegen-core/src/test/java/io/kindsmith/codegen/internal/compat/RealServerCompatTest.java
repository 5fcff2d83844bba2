package io.kindsmith.codegen.internal.compat;

import static io.kindsmith.codegen.internal.compat.Changes.SIZE;
import static io.kindsmith.codegen.internal.compat.Changes.crd;
import static io.kindsmith.codegen.internal.compat.Changes.ids;
import static io.kindsmith.codegen.internal.compat.Changes.version;
import static io.kindsmith.codegen.internal.compat.Server.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import io.kindsmith.testkit.KubernetesExtension;
import io.kindsmith.yaml.internal.Node;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Upgrades CRDs on a real API server, which must do what each finding says, and nothing where there is none. */
class RealServerCompatTest {
    @RegisterExtension
    static KubernetesExtension kubernetes = KubernetesExtension.real();

    private static final String WIDGETS = "/apis/example.com/v1/widgets";
    private static final String REFUSED = "HTTP 422";
    private static final String GONE = "HTTP 404";

    private static final String V1 = version("v1", true, SIZE);
    private static final String V2 = version("v2", false, SIZE);

    /** The server lets versions differ in their selectable fields only if their schemas differ too. */
    private static final String DESCRIBED = SIZE.replace("{type: object,", "{type: object, description: Sizes.,");

    private static final String STATUS = "subresources: {status: {}}";
    private static final String SCALE =
            "subresources: {scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}";

    private final Server server = new Server(kubernetes);

    @TempDir
    Path folder;

    /** A request, with its answers before and after the upgrade. Null is any stored value, the same both times. */
    private record Probe(String name, Function<String, String> ask, String before, String after) {}

    @Test
    void theServerTreatsValuesAsTheChangesSay() {
        List<Probe> probes = new ArrayList<>();
        Changes.FIELDS.forEach((field, change) -> addProbes(field, change, probes));
        Map<Probe, String> before = new LinkedHashMap<>();
        Map<String, String> stored = new LinkedHashMap<>();

        upgradeTo("old");
        probes.forEach(probe -> before.put(probe, probe.ask().apply("old")));
        Changes.FIELDS.forEach((field, change) -> {
            if (change.get("finds") == null && change.get("kept") != null) {
                String object = widget(
                        name(field, "kept"),
                        field,
                        Json.list(change.get("kept")).get(0));
                stored.put(
                        field, server.send("POST", WIDGETS, object).succeeded().at("spec", field));
            }
        });
        upgradeTo("new");

        assertSoftly(softly -> {
            before.forEach((probe, answer) -> {
                if (probe.before() == null) {
                    softly.assertThat(answer).as("%s, before", probe.name()).doesNotStartWith("HTTP");
                } else {
                    softly.assertThat(answer).as("%s, before", probe.name()).isEqualTo(probe.before());
                }
                String after = probe.ask().apply("new");
                if (REFUSED.equals(probe.before())) {
                    softly.assertThat(after).as("%s, after", probe.name()).doesNotStartWith("HTTP");
                } else {
                    softly.assertThat(after)
                            .as("%s, after", probe.name())
                            .isEqualTo(probe.after() == null ? answer : probe.after());
                }
            });
            stored.forEach((field, value) -> softly.assertThat(
                            server.get(WIDGETS + "/" + name(field, "kept")).at("spec", field))
                    .as("%s, as stored", field)
                    .isEqualTo(value));
        });
    }

    private void addProbes(String field, Node change, List<Probe> probes) {
        Json.list(change.get("refused")).forEach(value -> probes.add(create(field, value, null, REFUSED)));
        Json.list(change.get("admitted")).forEach(value -> probes.add(create(field, value, REFUSED, null)));
        Json.list(change.get("kept")).forEach(value -> probes.add(create(field, value, null, null)));
        List<Node> changed = Json.list(change.get("changed"));
        if (!changed.isEmpty()) {
            probes.add(create(field, changed.get(0), Json.canonical(changed.get(1)), Json.canonical(changed.get(2))));
        }
        List<Node> applied = Json.list(change.get("applied"));
        if (!applied.isEmpty()) {
            Function<String, String> ask = release -> {
                String name = name(field, release);
                server.apply(WIDGETS + "/" + name, "first", widget(name, field, applied.get(0)))
                        .succeeded();
                return server.apply(WIDGETS + "/" + name, "second", widget(name, field, applied.get(1)))
                        .at("spec", field);
            };
            probes.add(
                    new Probe(field + " applied", ask, Json.canonical(applied.get(2)), Json.canonical(applied.get(3))));
        }
    }

    private Probe create(String field, Node value, String before, String after) {
        return new Probe(
                field + " " + Json.canonical(value),
                release -> server.send("POST", WIDGETS + "?dryRun=All", widget("probe", field, value))
                        .at("spec", field),
                before,
                after);
    }

    private void upgradeTo(String release) {
        server.install(Changes.allFields(release)).succeeded();
        String probe = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: probe}, spec: {}}";
        eventually(
                () -> server.send("POST", WIDGETS + "?dryRun=All", probe).at("spec", "release"), '"' + release + '"');
    }

    private static String name(String field, String suffix) {
        return field.toLowerCase(Locale.ROOT) + "-" + suffix;
    }

    private static String widget(String name, String field, Node value) {
        return "{apiVersion: example.com/v1, kind: Widget, metadata: {name: %s}, spec: {%s: %s}}"
                .formatted(name, field, Json.canonical(value));
    }

    @Test
    void theServerRefusesTheUpdatesThatTheFindingsSayItDoes() {
        Upgrade upgrade = new Upgrade("refused", V1);

        upgrade.refused(upgrade.old.replace("Cluster", "Namespaced"), "ScopeChanged $/Widget");
        upgrade.refused(
                upgrade.old.replace("kind: Widget", "singular: widget, kind: Gadget"),
                "KindRenamed $/Widget kind=Gadget");
        upgrade.refused(crd(upgrade.group, version("v2", true, SIZE)), "VersionRemoved $/v1/Widget storage");
    }

    @Test
    void aVersionThatIsRemovedOrNotServedIsGone() {
        Upgrade upgrade = new Upgrade("versions", V1, V2, version("v3", false, SIZE));

        upgrade.to(
                List.of(V1, V2.replace("served: true", "served: false")),
                "VersionRemoved $/v2/Widget",
                "VersionRemoved $/v3/Widget");

        eventually(() -> server.get(upgrade.path("v2")).at("spec", "size"), GONE);
        eventually(() -> server.get(upgrade.path("v3")).at("spec", "size"), GONE);
    }

    @Test
    void subresourcesAndSelectorsStopWorkingOrWorkOtherwise() {
        Upgrade upgrade = new Upgrade(
                "subresources",
                version("v1", true, SIZE, STATUS),
                version("v2", false, SIZE),
                version("v3", false, SIZE, SCALE),
                version("v4", false, SIZE, SCALE),
                version("v5", false, DESCRIBED, "selectableFields: [{jsonPath: .spec.size}]"));
        String withStatus = "{apiVersion: %s/v2, kind: Widget, metadata: {name: b}, status: {size: 1}}";
        Supplier<String> answers = () -> String.join(
                ", ",
                server.get(upgrade.path("v1") + "/status").at("spec", "size"),
                server.send("POST", upgrade.collection("v2") + "?dryRun=All", withStatus.formatted(upgrade.group))
                        .at("status"),
                server.get(upgrade.path("v3") + "/scale").at("spec", "replicas"),
                server.get(upgrade.path("v4") + "/scale").at("spec", "replicas"),
                server.get(upgrade.collection("v5") + "?fieldSelector=spec.size=5")
                        .at("kind"));
        assertThat(answers.get()).isEqualTo("5, {\"size\":1}, 5, 5, \"WidgetList\"");

        upgrade.to(
                List.of(
                        V1,
                        version("v2", false, SIZE, STATUS),
                        version("v3", false, SIZE),
                        version("v4", false, SIZE, SCALE.replace(".spec.size", ".spec.most")),
                        version("v5", false, SIZE)),
                "SubresourceChanged $/v1/Widget status",
                "SubresourceChanged $/v2/Widget status",
                "SubresourceChanged $/v3/Widget scale",
                "SubresourceChanged $/v4/Widget specReplicasPath=.spec.most",
                "SelectableFieldRemoved $/v5/Widget .spec.size");

        eventually(answers::get, "HTTP 404, null, HTTP 404, 9, HTTP 400");
    }

    @Test
    void aStoredObjectLosesAFieldThatIsRemoved() {
        Upgrade upgrade = new Upgrade("pruned", V1);

        upgrade.to(List.of(V1.replace("most", "least")), "FieldRemoved $/v1/Widget.spec.most");

        eventually(() -> server.get(upgrade.path("v1")).at("spec"), "{\"size\":5}");
    }

    @Test
    void aFieldThatIsRenamedInASecondVersionLosesItsValue() {
        Upgrade upgrade = new Upgrade("renamed", V1);

        upgrade.to(
                List.of(V1, version("v2", false, SIZE.replace("size", "replicas"))),
                "VersionsDiffer $/v2/Widget.spec.replicas v1",
                "VersionsDiffer $/v2/Widget.spec.size v1");
        eventually(() -> server.get(upgrade.path("v2")).at("spec"), "{\"most\":9}");
        String seen = server.get(upgrade.path("v2")).text();
        server.send("PUT", upgrade.path("v2"), seen.replace("\"most\":9", "\"most\":9,\"replicas\":5"))
                .succeeded();

        assertThat(server.get(upgrade.path("v1")).at("spec")).isEqualTo("{\"most\":9}");
    }

    @Test
    void anObjectInAFormerStorageVersionLosesAFieldThatTheNewOneLacks() {
        Upgrade upgrade = new Upgrade("retired", V1);

        upgrade.to(
                List.of(
                        version("v1", false, SIZE).replace("served: true", "served: false"),
                        version("v2", true, SIZE.replace("size", "replicas"))),
                "VersionRemoved $/v1/Widget",
                "VersionsDiffer $/v1/Widget.spec.size v2");

        eventually(() -> server.get(upgrade.path("v2")).at("spec"), "{\"most\":9}");
    }

    /** A CRD in a group of its own, with one stored object whose size is 5 and whose most is 9. */
    private final class Upgrade {
        final String group;
        final String old;

        Upgrade(String name, String... versions) {
            group = name + ".example.com";
            old = crd(group, versions);
            server.install(old).succeeded();
            String object = "{apiVersion: %s/v1, kind: Widget, metadata: {name: a}, spec: {size: 5, most: 9}}";
            eventually(
                    () -> server.apply(path("v1"), "test", object.formatted(group))
                            .at("spec", "size"),
                    "5");
        }

        String collection(String version) {
            return "/apis/" + group + "/" + version + "/widgets";
        }

        String path(String version) {
            return collection(version) + "/a";
        }

        void to(List<String> versions, String... findings) {
            String now = crd(group, versions.toArray(String[]::new));
            assertFindings(now, findings);
            server.install(now).succeeded();
        }

        void refused(String now, String finding) {
            assertFindings(now, finding);
            assertThat(server.install(now).at()).isEqualTo(REFUSED);
        }

        private void assertFindings(String now, String... findings) {
            assertThat(ids(Changes.compare(folder, old, now)))
                    .map(id -> id.replace(group, "$"))
                    .containsExactly(findings);
        }
    }
}
