package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Pod;
import io.kindsmith.runtime.Verb;
import io.kindsmith.runtime.cache.ScriptedServer.Request;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.FieldSelector;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.controller.Background;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InformerFactoryTest extends ScriptedTest {
    private static final ResourceType<Pod> PODS = ResourceType.of(Pod.class);

    /** As generated: each jar has its own subclass and its own descriptor. */
    private static final class WidgetInformer extends Informer<Widget> {
        private WidgetInformer(Informer<Widget> shared) {
            super(shared);
        }
    }

    private static final class Informers extends InformerSet {
        Informers(ApiClient client, InformerOptions options) {
            super(client, options);
        }

        Informers(InformerFactory shared) {
            super(shared);
        }

        WidgetInformer widgets() {
            ResourceType<Widget> own = ResourceType.builder(Widget.class)
                    .verbs(Verb.LIST, Verb.WATCH)
                    .build();
            return factory().informer(own, WidgetInformer.class, WidgetInformer::new);
        }
    }

    private List<Request> nextTwoByPath() {
        return Stream.of(server.next(), server.next())
                .sorted(Comparator.comparing(Request::path))
                .toList();
    }

    @Test
    void everyThreadGetsTheSameInformer() {
        create();
        assertThat(IntStream.range(0, 100)
                        .parallel()
                        .mapToObj(i -> factory.informer(ResourceType.of(Pod.class)))
                        .distinct())
                .hasSize(1);
        assertThat(factory.informers()).hasSize(2);
        assertThat(threads).isEmpty();
    }

    @Test
    void readingAnInformerThatMissedTheStartIsReportedOnce() throws InterruptedException {
        assertThat(create().list()).isEmpty();
        startWith();
        Informer<Pod> late = factory.informer(PODS);
        assertThat(errors).isEmpty();

        assertThat(late.list()).isEmpty();
        assertThat(late.get(key("a"))).isEmpty();
        assertThat(expectError(InformerException.Reason.NOT_STARTED)).hasMessageContainingAll("v1/pods", "start()");
        assertThat(errors).isEmpty();
    }

    @Test
    void setsThatShareAFactoryShareItsWatchAndOnlyItsOwnerClosesIt() throws Exception {
        Request watch;
        try (Informers owner = new Informers(client, options)) {
            try (Informers guest = new Informers(owner.factory())) {
                assertThat(guest.widgets()).isSameAs(owner.widgets());
                owner.factory().informer(Widget.TYPE).addHandler(handler);
                owner.start();
                guest.start();
                server.expectList("0").list("10", widget("a", 1));
                guest.waitForCacheSync(NEVER).orElseThrow();
                assertThat(guest.widgets().list()).hasSize(1);
            }
            watch = server.expectWatch("10").open().event("ADDED", widget("b", 11));
            handler.expect("initial a@1", "add b@11");
        }
        watch.expectClosedByClient();
        server.expectNoRequest();
    }

    @Test
    void twoClassesForOneKindEachGetTheirOwnCacheWithTheKindsSelector() {
        options = options.labelSelector(Widget.TYPE, Selector.parse("a=b"));
        create();
        Informer<GenericKubernetesResource> generic =
                factory.informer(ResourceType.builder(GenericKubernetesResource.class)
                        .apiVersion("cache.example.com/v1")
                        .kind("Widget")
                        .plural("widgets")
                        .namespaced(true)
                        .build());
        factory.start();
        nextTwoByPath()
                .forEach(list -> list.expect("labelSelector", "a=b")
                        .list("10", widget("a", 1, "{\"size\":1,\"colour\":\"red\"}", "")));
        factory.waitForCacheSync(NEVER).orElseThrow();
        assertThat(cached()).containsExactly("a@1");
        assertThat(generic.list().get(0).getAdditionalProperties())
                .containsEntry("spec", Map.of("size", 1, "colour", "red"));
    }

    @Test
    void anInformerAskedForLaterNeedsAnotherStartAndIsNotWaitedFor() {
        startWith();
        factory.informer(PODS);
        assertThat(factory.waitForCacheSync(NEVER).synced()).containsExactly(Widget.TYPE);
        server.expectNoRequest();
        factory.start();
        assertThat(server.expectList("0").path()).isEqualTo("/api/v1/pods");
    }

    @Test
    void aWaitThatTimesOutNamesTheKindsAndWhy() throws Exception {
        startWith();
        factory.informer(PODS);
        factory.start();
        server.expectList("0").fail(403, "Forbidden");
        expectError(InformerException.Reason.LIST);
        CompletableFuture<SyncReport> waiting = Background.call(() -> factory.waitForCacheSync(Duration.ofMinutes(5)));
        clock.advance(clock.awaitWait(Duration.ofMinutes(5)::equals));

        SyncReport report = waiting.get();
        assertThat(report.allSynced()).isFalse();
        assertThat(report.synced()).containsExactly(Widget.TYPE);
        assertThat(report.unsynced()).containsExactly(PODS);
        assertThatIllegalStateException()
                .isThrownBy(report::orElseThrow)
                .withMessage("Not synced: v1/pods: list failed: the server says Forbidden");
    }

    @Test
    void anInterruptOrACloseEndsAWait() throws Exception {
        start();
        Thread.currentThread().interrupt();
        assertThat(factory.waitForCacheSync(NEVER).allSynced()).isFalse();
        assertThat(Thread.interrupted()).isTrue();

        CompletableFuture<SyncReport> waiting = Background.call(() -> factory.waitForCacheSync(Duration.ofMinutes(5)));
        clock.awaitWait(Duration.ofMinutes(5)::equals);
        factory.close();
        assertThat(waiting.get()).hasToString("Not synced: cache.example.com/v1/widgets: no answer yet");
    }

    @Test
    void anInterruptedThreadStillClosesEverythingAndNothingStartsAfterwards() {
        startWith(widget("a", 1));
        Thread.currentThread().interrupt();
        factory.close();
        assertThat(Thread.interrupted()).isTrue();
        Informer<Pod> late = factory.informer(PODS);
        factory.start();
        assertThat(threads).noneMatch(Thread::isAlive);
        assertThatIllegalStateException().isThrownBy(() -> late.addHandler(handler));
    }

    @Test
    void aSettingForOneKindReplacesTheGeneralOne() {
        options = options.labelSelector(PODS, Selector.parse("pods"))
                .labelSelector(Selector.parse("all"))
                .fieldSelector(PODS, FieldSelector.parse("spec.nodeName=n1"))
                .transform(Widget.TYPE, widget -> widget)
                .transform(object -> {
                    object.getMetadata().setLabels(Map.of("seen", "yes"));
                    return object;
                });
        create();
        Informer<Pod> pods = factory.informer(PODS);
        factory.start();
        List<Request> lists = nextTwoByPath();
        lists.get(0)
                .expect("labelSelector", "pods")
                .expect("fieldSelector", "spec.nodeName=n1")
                .list("10", "{\"metadata\":{\"namespace\":\"ns\",\"name\":\"p\"}}");
        lists.get(1)
                .expect("labelSelector", "all")
                .expect("fieldSelector", null)
                .list("10", widget("a", 1));
        factory.waitForCacheSync(NEVER).orElseThrow();
        assertThat(pods.list().get(0).getMetadata().getLabels()).containsKey("seen");
        assertThat(informer.list().get(0).getMetadata().getLabels()).isEmpty();
    }

    @Test
    void severalNamespacesShareOneCacheAndRelistOnTheirOwn() {
        options = options.namespaces("one", "two", "one");
        start();
        List<Request> lists = nextTwoByPath();
        assertThat(lists)
                .extracting(Request::path)
                .containsExactly(
                        "/apis/cache.example.com/v1/namespaces/one/widgets",
                        "/apis/cache.example.com/v1/namespaces/two/widgets");
        lists.get(0).list("10", widget("one/a", 1));
        Request first = server.expectWatch("10").open();
        assertThat(informer.hasSynced()).isFalse();
        assertThat(informer.health().connected()).isFalse();
        lists.get(1).list("20", widget("two/b", 2));
        server.expectWatch("20").open();
        handler.expect("initial a@1", "initial b@2");
        assertThat(factory.waitForCacheSync(NEVER).allSynced()).isTrue();

        relist(first, "30", widget("one/c", 21));
        handler.expect("tombstone a@1", "add c@21");
        assertThat(cached()).containsExactly("b@2", "c@21");
        assertThat(informer.lastAppliedResourceVersion("one")).hasValue("30");
        assertThat(informer.lastAppliedResourceVersion("two")).hasValue("20");
        assertThat(informer.lastAppliedResourceVersion("three")).isEmpty();
    }

    @Test
    void looksUpByGroupVersionAndResource() {
        create();
        Informer<Pod> pods = factory.informer(PODS);
        assertThat(factory.informer("", "v1", "pods")).isSameAs(pods);
        assertThat(factory.informer("cache.example.com", "v1", "widgets")).isSameAs(informer);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> factory.informer("apps", "v1", "deployments"))
                .withMessageContainingAll("apps/v1/deployments", "v1/pods");
    }

    @Test
    void badSettingsAreRefusedWhereTheyAreGiven() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> options.namespaces("a", "../b"))
                .withMessageContaining("../b");
        assertThatIllegalArgumentException().isThrownBy(() -> options.namespaces(""));
        assertThatIllegalArgumentException().isThrownBy(() -> options.idleTimeout(Duration.ZERO));
        assertThatIllegalArgumentException().isThrownBy(() -> options.resyncPeriod(Duration.ofSeconds(-1)));
        assertThatIllegalArgumentException().isThrownBy(() -> options.pageSize(0));
        create();
        ResourceType<Pod> unwatchable =
                ResourceType.builder(Pod.class).verbs(Verb.LIST).build();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> factory.informer(unwatchable))
                .withMessageContaining("watch");
    }
}
