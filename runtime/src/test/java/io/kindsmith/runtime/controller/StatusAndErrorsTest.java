package io.kindsmith.runtime.controller;

import static io.kindsmith.runtime.controller.Rig.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.ApplyOptions;
import io.kindsmith.runtime.client.ConflictException;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.testkit.Fault;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Status writes, the error hook and the time limit. */
@Timeout(180)
class StatusAndErrorsTest {
    private static final Duration FIRST_BACKOFF = Duration.ofMillis(5);
    private static final Duration LIMIT = Duration.ofSeconds(7);

    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded().crdsFromResource(Widget.CRD);

    private final List<Exception> failures = new CopyOnWriteArrayList<>();
    private Rig rig;

    @BeforeEach
    void setUp() {
        rig = new Rig(kubernetes);
        rig.create("a");
    }

    @AfterEach
    void tearDown() {
        rig.close();
    }

    private boolean report(Widget widget, String state) {
        widget.setStatus(Map.of("state", state));
        return Statuses.update(rig.widgets, widget);
    }

    private ControllerBuilder<Widget> reporting(Reconciler<Widget> reconciler) {
        return rig.controller(reconciler).whenFailed((widget, failure) -> {
            failures.add(failure);
            report(widget, failure.getMessage());
        });
    }

    private void awaitState(String state) {
        until(() -> Map.of("state", state).equals(rig.widgetClient.get("a").getStatus()));
    }

    private Widget cached() {
        rig.factory.start();
        String version = ResourceVersions.of(rig.widgetClient.get("a"));
        until(() -> rig.widgets
                .get(rig.key("a"))
                .map(ResourceVersions::of)
                .orElse("")
                .equals(version));
        return rig.widgets.get(rig.key("a")).orElseThrow();
    }

    private long statusWrites() {
        return kubernetes.embeddedServer().requests().stream()
                .filter(request -> request.subresource().equals("status"))
                .count();
    }

    @Test
    void aChildThatIsNotOwnedIsNoErrorOnceItsOwnerIsDeleted() {
        rig.create("b");
        rig.start(rig.controller(widget -> {
            if (widget.name().equals("a")) {
                rig.widgetClient.delete("a");
            }
            throw new NotOwnedException("orphaned");
        }));
        rig.awaitCalls(2);
        rig.settle();
        assertThat(rig.metrics.count("controller_runtime_reconcile_errors_total{controller=widget}"))
                .isOne();
    }

    @Test
    void writesAStatusOnlyIfItDiffers() {
        assertThat(report(Widget.TYPE.copy(cached()), "up")).isTrue();
        assertThat(report(Widget.TYPE.copy(cached()), "up")).isFalse();
        assertThat(statusWrites()).isOne();
    }

    /** fabric8 8's own mapper cannot write this. */
    @Group("controller.example.com")
    @Version("v1")
    @Kind("Widget")
    @SuppressWarnings("serial")
    public static final class Prefixed extends CustomResource<Map<String, String>, Prefixed.Status>
            implements Namespaced {
        public static final class Status {
            @JsonUnwrapped(prefix = "secret.")
            public LocalObjectReference secret;
        }
    }

    @Test
    void comparesAStatusAsTheClientWritesIt() {
        Informer<Prefixed> informer = rig.factory.informer(ResourceType.of(Prefixed.class));
        rig.factory.start();
        until(informer::hasSynced);
        Prefixed widget =
                informer.apiClient().resource(informer.type(), rig.namespace).get("a");
        widget.setStatus(new Prefixed.Status());
        widget.getStatus().secret = new LocalObjectReference("key");

        assertThat(Statuses.update(informer, widget)).isTrue();

        assertThat(rig.widgetClient.get("a").getStatus()).isEqualTo(Map.of("secret.name", "key"));
    }

    @Test
    void writesBackTheCachedStatusIfTheCacheIsBehind() {
        report(Widget.TYPE.copy(cached()), "up");
        Widget widget = Widget.TYPE.copy(cached());
        rig.freeze(Widget.class);
        report(widget, "busy");
        report(widget, "up");
        assertThat(rig.widgetClient.get("a").getStatus()).containsEntry("state", "up");
    }

    @Test
    void refusesAStaleObjectAndTheCachesOwn() {
        Widget stale = Widget.TYPE.copy(cached());
        rig.resize("a", "2");
        assertThatThrownBy(() -> report(stale, "up")).isInstanceOf(ConflictException.class);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Statuses.update(rig.widgets, cached()))
                .withMessageContaining("the cache's own object");
    }

    @Test
    void aFailureBecomesAStatusAndKeepsItsBackoff() {
        rig.start(reporting(widget -> {
            throw new IOException("disk full");
        }));
        awaitState("disk full");
        rig.settle();
        assertThat(rig.calls).hasSize(1);
        rig.pass(FIRST_BACKOFF);
        until(() -> failures.size() == 2);
        rig.settle();
        assertThat(statusWrites()).isOne();
    }

    @Test
    void theHookHearsOfTheCleanUp() {
        rig.start(reporting(widget -> Result.done()).finalizer("example.com/clean-up", widget -> {
            throw new IOException("still in use");
        }));
        rig.awaitCalls(1);
        rig.widgetClient.delete("a");
        awaitState("still in use");
    }

    @Test
    void theHookDoesNotHearOfAConflict() {
        kubernetes
                .embeddedServer()
                .inject(Fault.status(409).resource("widgets/status").times(1));
        rig.start(reporting(widget -> {
            report(widget, "up");
            return Result.done();
        }));
        rig.pass(FIRST_BACKOFF);
        awaitState("up");
        assertThat(failures).isEmpty();
    }

    @Test
    void theHookHearsOfAnApplyThatMeetsAnotherManagersField() {
        rig.configMapClient.create(
                rig.configMap("shared").edit().addToData("key", "theirs").build());
        rig.start(reporting(widget -> {
            rig.configMapClient.apply(
                    rig.configMap("shared").edit().addToData("key", "ours").build(), ApplyOptions.fieldManager("ours"));
            return Result.done();
        }));
        until(() -> !failures.isEmpty());
        assertThat(failures.get(0)).isInstanceOf(ConflictException.class).hasMessageContaining(".data.key");
    }

    @Test
    void aTerminalFailureIsRetriedUntilTheHookHasReportedIt() {
        kubernetes
                .embeddedServer()
                .inject(Fault.status(500).resource("widgets/status").times(1));
        rig.start(reporting(widget -> {
            throw new TerminalException("bad size");
        }));
        rig.pass(FIRST_BACKOFF);
        awaitState("bad size");
        until(() -> rig.metrics.count("controller_runtime_terminal_reconcile_errors_total{controller=widget}") == 1);
    }

    @Test
    void aSlowReconcileIsInterruptedReportedAndRetried() {
        Controller controller = rig.start(reporting(widget -> {
                    if (rig.calls.size() == 1) {
                        new CountDownLatch(1).await();
                    }
                    report(widget, "up");
                    return Result.done();
                })
                .reconcileTimeout(LIMIT));
        rig.pass(LIMIT);
        awaitState("the reconcile took longer than 7000 ms");
        rig.settle();
        rig.pass(FIRST_BACKOFF);
        awaitState("up");
        rig.settle();

        rig.clock.advance(LIMIT);
        rig.settle();
        assertThat(failures).singleElement().isInstanceOf(TimeoutException.class);
        controller.close();
        until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("kindsmith-widget-timeout")));
    }

    @Test
    void theTimeLimitEndsARequestThatHangs() {
        kubernetes.embeddedServer().inject(Fault.hang().verbs("create").resource("configmaps"));
        rig.start(reporting(widget -> {
                    rig.configMapClient.create(rig.configMap("child"));
                    return Result.done();
                })
                .reconcileTimeout(LIMIT));
        rig.pass(LIMIT);
        awaitState("the reconcile took longer than 7000 ms");
    }

    @Test
    void aReconcileThatSwallowsTheInterruptStillFails() {
        rig.start(reporting(widget -> {
                    try {
                        new CountDownLatch(1).await();
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                    return Result.done();
                })
                .reconcileTimeout(LIMIT));
        rig.pass(LIMIT);
        awaitState("the reconcile took longer than 7000 ms");
    }
}
