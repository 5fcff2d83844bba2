package io.kindsmith.codegen.internal.input.java;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Verb;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuiltInKindsTest {
    @TempDir
    Path root;

    @Test
    void patternsPickEachKindOnce() {
        assertThat(Inputs.builtIns("v1/Pod", "batch/v1/*", "batch/v1/Job", "core/v1/Pod"))
                .extracting(Kind::id)
                .containsExactly("batch/v1/CronJob", "batch/v1/Job", "v1/Pod");
    }

    @Test
    void wildcardsLeaveOutWhatHasNoUrl() {
        assertThat(Inputs.builtIns("*"))
                .extracting(Kind::id)
                .contains("v1/Event", "events.k8s.io/v1/Event", "gateway.networking.k8s.io/v1/HTTPRoute")
                .doesNotContain("policy/v1/Eviction", "autoscaling/v1/Scale", "authentication.k8s.io/v1/TokenRequest")
                .noneMatch(id -> id.endsWith("List"));
    }

    @Test
    void metricsCanOnlyBeRead() {
        assertThat(Inputs.builtIns("metrics.k8s.io/v1beta1/PodMetrics"))
                .singleElement()
                .satisfies(kind -> {
                    assertThat(kind.plural()).isEqualTo("pods");
                    assertThat(kind.verbs()).containsExactlyInAnyOrder(Verb.GET, Verb.LIST);
                });
    }

    @Test
    void aPatternThatMatchesNothingGetsTheNearestSpelling() {
        List<String> patterns = List.of(
                "apps/v1/Deploymnt",
                "v1/Deployment",
                "v1/pod",
                "rbac/v1/Role",
                "networking/v1/*",
                "autoscaling/v1/Scale");
        assertThat(new GeneratedProject(root)
                        .options(options -> options.builtIns(patterns))
                        .problems())
                .containsExactly(
                        unknown("apps/v1/Deploymnt", "apps/v1/Deployment"),
                        unknown("v1/Deployment", "apps/v1/Deployment"),
                        unknown("v1/pod", "v1/Pod"),
                        unknown("rbac/v1/Role", "rbac.authorization.k8s.io/v1/Role"),
                        unknown("networking/v1/*", "networking.k8s.io/v1/*"),
                        "builtIns: [NotAResource] autoscaling/v1/Scale is sent to the scale subresource and has no URL"
                                + " of its own: leave it out");
    }

    @Test
    void withoutFabric8TheMissingDependencyIsNamed() {
        assertThat(new GeneratedProject(root)
                        .options(options -> options.builtIns(List.of("*")).classPath(List.of()))
                        .problems())
                .singleElement()
                .asString()
                .contains("[MissingDependency]", "kindsmith-runtime");
    }

    private static String unknown(String pattern, String nearest) {
        return "builtIns: [UnknownBuiltIn] fabric8 has no kind that matches \"" + pattern + "\": did you mean "
                + nearest + "?";
    }
}
