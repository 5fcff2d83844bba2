package io.kindsmith.codegen.internal.names;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.GroupVersion;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Verb;
import io.kindsmith.codegen.internal.outline.Outline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApiNamerTest {
    private final Problems problems = new Problems();

    private static Kind kind(String group, String name, String plural) {
        return kind(new GroupVersion(group, "v1"), name, plural);
    }

    private static Kind kind(GroupVersion groupVersion, String name, String plural) {
        return new Kind(
                groupVersion,
                name,
                plural,
                true,
                Verb.standard(true, false),
                null,
                new Definition.FromSchema(null, Map.of()),
                Position.of("test"));
    }

    private Api name(Kind... kinds) {
        return ApiNamer.name(List.of(kinds), "com.acme", Map.of(), Map.of(), Outline.empty(), problems);
    }

    @ParameterizedTest
    @CsvSource({
        "'', core, com.acme.core.v1, coreV1",
        "apps, apps, com.acme.apps.v1, appsV1",
        "cert-manager.io, certManager, com.acme.certmanager.v1, certManagerV1",
        "new.example.com, new_, com.acme.new_.v1, newV1",
        "3scale.net, _3scale, com.acme._3scale.v1, _3scaleV1",
        "aux.example.com, auxExample, com.acme.auxexample.v1, auxExampleV1",
        "start.example.com, startExample, com.acme.startexample.v1, startExampleV1",
        "wait.example.com, wait_, com.acme.wait.v1, waitV1"
    })
    void aGroupIsNamedAfterItsFirstLabel(String group, String accessor, String packageName, String clientAccessor) {
        Api api = name(kind(group, "Widget", "widgets"));
        assertThat(api.groups().get(0).accessor()).isEqualTo(accessor);
        assertThat(api.versions().get(0).packageName()).isEqualTo(packageName);
        assertThat(api.versions().get(0).clientAccessor()).isEqualTo(clientAccessor);
    }

    @Test
    void groupsThatClashGetLongerNamesInAnyOrderAndKubernetesKeepsItsOwn() {
        List<Kind> kinds = new ArrayList<>();
        for (String group :
                List.of("networking.istio.io", "networking.k8s.io", "db.a.io", "db.b.io", "x-y.io", "xy.io")) {
            kinds.add(kind(group, "Widget", "widgets"));
        }
        Api api = name(kinds.toArray(Kind[]::new));
        assertThat(api.groups())
                .extracting(Api.Group::accessor)
                .containsExactly("dbA", "dbB", "networking", "networkingIstio", "xyIo", "xyIo2");
        Collections.reverse(kinds);
        assertThat(name(kinds.toArray(Kind[]::new))).isEqualTo(api);
    }

    @Test
    void anExperimentalGroupIsNamedAfterItsStandardTwinIfThatIsThere() {
        Kind experimental = kind("gateway.networking.x-k8s.io", "XMesh", "xmeshes");
        assertThat(name(experimental, kind("gateway.networking.k8s.io", "Gateway", "gateways"))
                        .versions())
                .extracting(version -> version.packageName() + " " + version.clientAccessor())
                .containsExactly("com.acme.gateway.v1 gatewayV1", "com.acme.gatewayx.v1 gatewayXV1");
        assertThat(name(experimental).groups()).extracting(Api.Group::accessor).containsExactly("gateway");
    }

    @Test
    void theLongestNamesThatKubernetesAllowsGiveShortPathsThatDiffer() {
        String group = "g".repeat(63) + "." + "h".repeat(63);
        String name = "K".repeat(59);
        Api api = name(
                kind(new GroupVersion(group, "v".repeat(62) + "1"), name, "ks"),
                kind(new GroupVersion(group, "v".repeat(62) + "2"), name, "ks"));
        assertThat(api.versions())
                .flatExtracting(
                        Api.Version::informers,
                        version -> version.resources().get(0).informer())
                .doesNotHaveDuplicates()
                .allMatch(type -> type.toString().length() < 160);
    }

    @ParameterizedTest
    @CsvSource({
        "AppService, appservices, appServices",
        "NetworkPolicy, networkpolicies, networkPolicies",
        "HTTPRoute, httproutes, httpRoutes",
        "ServiceCIDR, servicecidrs, serviceCIDRs",
        "VPC, vpcs, vpcs",
        "IPv6Pool, ipv6pools, ipv6Pools",
        "Goose, geese, geese",
        "PodMetrics, pods, pods",
        "Equal, equals, equals_",
        "Throw, throws, throws_"
    })
    void aKindsAccessorIsItsPluralInCamelCase(String kind, String plural, String accessor) {
        assertThat(name(kind("example.com", kind, plural)).resources().get(0).accessor())
                .isEqualTo(accessor);
    }

    @Test
    void kindsKeepTheirNamesUnlessJavaOrTheFileSystemNeedsThem() {
        Api api = name(
                kind("a.io", "Widget", "widgets"),
                kind("a.io", "WidgetClient", "widgetclients"),
                kind("a.io", "Object", "objects"),
                kind("a.io", "Con", "cons"),
                kind("a.io", "WIDGET", "loudwidgets"));
        assertThat(api.resources())
                .extracting(r -> r.type().simpleName() + " " + r.client().simpleName())
                .containsExactly(
                        "ConResource ConResourceClient",
                        "ObjectResource ObjectResourceClient",
                        "WIDGET WIDGETClient2",
                        "WidgetResource WidgetResourceClient",
                        "WidgetClient WidgetClientClient");
    }

    @Test
    void theUserCanNameAGroupAndAKind() {
        Api api = ApiNamer.name(
                List.of(kind("a.io", "Widget", "widgets")),
                "com.acme",
                Map.of("a.io", "toolShed"),
                Map.of("a.io/v1/Widget", "Gizmo"),
                Outline.empty(),
                problems);
        assertThat(api.resources().get(0).client().canonicalName()).isEqualTo("com.acme.toolshed.v1.GizmoClient");
        assertThat(api.versions().get(0).clientAccessor()).isEqualTo("toolShedV1");
        assertThat(problems.entries()).isEmpty();
    }

    @Test
    void namesThatCannotBeUsedAreAllReported() {
        ApiNamer.name(
                List.of(kind("a.io", "A", "as"), kind("b.io", "B", "bs")),
                "com.acme",
                Map.of("a.io", "a.b", "b.io", "close", "c.io", "c"),
                Map.of("a.io/v1/A", "String"),
                Outline.empty(),
                problems);
        assertThat(problems.entries())
                .extracting(Problems.Entry::tag)
                .containsExactlyInAnyOrder("InvalidGroupName", "GroupNameTaken", "UnknownGroup", "InvalidClassName");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "com..acme", "com.my-shop", "com.new", "java.acme", "com.aux", "../up"})
    void refusesAPackageThatCannotBeWritten(String packageName) {
        ApiNamer.checkPackageName(packageName, problems);
        assertThat(problems.entries()).extracting(Problems.Entry::tag).containsExactly("InvalidPackageName");
    }
}
