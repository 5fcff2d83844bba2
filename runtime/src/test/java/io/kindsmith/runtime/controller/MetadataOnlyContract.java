package io.kindsmith.runtime.controller;

import static io.kindsmith.runtime.controller.Rig.until;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.PartialObjectMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.kindsmith.runtime.Verb;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.ApplyOptions;
import io.kindsmith.runtime.client.ListOptions;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceList;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.client.Watch;
import io.kindsmith.runtime.client.WatchEvent;
import io.kindsmith.runtime.client.WatchOptions;
import io.kindsmith.testkit.KubernetesExtension;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Metadata-only clients and informers, alone and under a controller. Both servers run it. */
@Timeout(180)
abstract class MetadataOnlyContract {
    private static final ResourceType<Secret> SECRETS = ResourceType.of(Secret.class);
    private static final ResourceType<PartialObjectMetadata> SECRET_METADATA = SECRETS.metadataOnly();
    private static final String DATA = "aHVudGVyMg==";
    private static final Patch LABEL = Patch.merge(Map.of("metadata", Map.of("labels", Map.of("mine", "yes"))));

    private Rig rig;
    private ResourceClient<Secret> whole;
    private ResourceClient<PartialObjectMetadata> partial;

    abstract KubernetesExtension kubernetes();

    @BeforeEach
    void setUp() {
        rig = new Rig(kubernetes(), options -> options.labelSelector(SECRETS, Selector.of("mine", "yes")));
        whole = rig.api.resource(SECRETS, rig.namespace);
        partial = rig.api.resource(SECRET_METADATA, rig.namespace);
    }

    @AfterEach
    void tearDown() {
        rig.close();
    }

    /** As {@code kubectl apply} leaves it. */
    private Secret secret(String name) {
        return new SecretBuilder()
                .withNewMetadata()
                .withNamespace(rig.namespace)
                .withName(name)
                .addToAnnotations("note", "kept")
                .addToAnnotations(
                        "kubectl.kubernetes.io/last-applied-configuration",
                        "{\"data\":{\"password\":\"" + DATA + "\"}}")
                .endMetadata()
                .addToData("password", DATA)
                .build();
    }

    private static void assertOnlyMetadata(PartialObjectMetadata object) {
        assertThat(object.getApiVersion()).isEqualTo("v1");
        assertThat(object.getKind()).isEqualTo("Secret");
        assertThat(object.getMetadata().getUid()).isNotEmpty();
        assertThat(object.getMetadata().getAnnotations()).containsOnlyKeys("note");
        assertThat(object.toString()).doesNotContain(DATA);
    }

    @Test
    void everyAnswerHasTheKindAndNoData() {
        whole.create(secret("a"));
        whole.create(secret("b"));
        assertOnlyMetadata(partial.get("a"));
        ResourceList<PartialObjectMetadata> page =
                partial.list(ListOptions.defaults().limit(1));
        assertOnlyMetadata(page.items().get(0));
        assertThat(page.continueToken()).isPresent();

        try (Watch<PartialObjectMetadata> watch =
                partial.watch(WatchOptions.defaults().resourceVersion(page.resourceVersion()))) {
            assertOnlyMetadata(partial.patch("a", LABEL));
            assertOnlyMetadata(watch.next().orElseThrow().object());
            assertThat(whole.get("a").getData()).containsEntry("password", DATA);
            partial.delete("a");
            WatchEvent<PartialObjectMetadata> deleted = watch.next().orElseThrow();
            assertThat(deleted.type()).isEqualTo(WatchEvent.Type.DELETED);
            assertOnlyMetadata(deleted.object());
        }
    }

    @Test
    void aCollectionIsDeletedThoughItsAnswerIsAList() {
        whole.create(secret("foreign"));
        whole.create(secret("own"));
        partial.patch("own", LABEL);

        partial.deleteCollection(ListOptions.defaults().labelSelector(Selector.of("mine", "yes")));
        assertThat(whole.list()).extracting(ObjectKey::of).containsExactly(rig.key("foreign"));
    }

    @Test
    void metadataIsNeverWrittenAsTheWholeObject() {
        Secret stored = whole.create(secret("a"));
        PartialObjectMetadata read = partial.get("a");
        read.getMetadata().setManagedFields(null);
        ApplyOptions apply = ApplyOptions.fieldManager("test");
        List<Runnable> writes = List.of(
                () -> partial.create(read),
                () -> partial.update(read),
                () -> partial.updateStatus(read),
                () -> partial.apply(read, apply),
                () -> partial.applyStatus(read, apply));
        for (Runnable write : writes) {
            assertThatIllegalArgumentException()
                    .isThrownBy(write::run)
                    .withMessageContaining("metadata of a Secret as if it were the whole object");
        }
        assertThatThrownBy(() -> kubernetes().client().resource(read).update()).isInstanceOf(RuntimeException.class);
        assertThat(whole.get("a")).isEqualTo(stored);
        assertThat(SECRET_METADATA.supports(Verb.UPDATE)).isFalse();
        assertThat(SECRET_METADATA.supports(Verb.PATCH)).isTrue();
    }

    @Test
    void oneFactoryHasAllMetadataBesideAFewWholeObjects() {
        whole.create(secret("foreign"));
        Informer<PartialObjectMetadata> all = rig.factory.informer(SECRET_METADATA);
        Informer<Secret> mine = rig.factory.informer(SECRETS);
        rig.factory.start();
        rig.factory.waitForCacheSync(Duration.ofMinutes(1)).orElseThrow();
        whole.create(secret("own"));
        whole.patch("own", LABEL);

        until(() -> all.list().size() == 2 && mine.list().size() == 1);
        all.list().forEach(MetadataOnlyContract::assertOnlyMetadata);
        assertThat(mine.get(rig.key("own")).orElseThrow().getData()).containsEntry("password", DATA);
        assertThat(rig.factory.informer(SECRETS.metadataOnly())).isSameAs(all);
        assertThat(rig.factory.informer("", "v1", "secrets")).isSameAs(mine);
        assertThat(all).hasToString("v1/secrets (metadata)");
    }

    @ParameterizedTest
    @ValueSource(classes = {PartialObjectMetadata.class, Secret.class})
    void aNewChildIsWaitedForInBothInformers(Class<?> behind) {
        Informer<PartialObjectMetadata> all = rig.factory.informer(SECRET_METADATA);
        Informer<Secret> mine = rig.factory.informer(SECRETS);
        List<Long> caches = new CopyOnWriteArrayList<>();
        rig.start(rig.controller(widget -> {
                    caches.add(Stream.of(all, mine)
                            .filter(informer -> informer.get(rig.key("child")).isPresent())
                            .count());
                    if (caches.size() > 1) {
                        return Result.done();
                    }
                    Secret child = OwnerReferences.setController(secret("child"), widget);
                    child.getMetadata().setLabels(Map.of("mine", "yes"));
                    whole.create(child);
                    return Result.requeueAfter(Duration.ZERO);
                })
                .owns(all)
                .owns(mine));
        rig.freeze(behind);
        rig.create("a");
        until(() -> all.list().size() + mine.list().size() == 1);
        rig.settle();
        rig.clock.awaitWait(ofSeconds(1)::equals);
        assertThat(caches).containsExactly(0L);

        rig.thaw(behind);
        until(() -> caches.size() > 1);
        assertThat(caches.get(1)).isEqualTo(2);
    }

    @Test
    void aChildThatOnlyTheMetadataInformerSelectsIsWaitedForThereAndItsDataStillTriggers() {
        Informer<PartialObjectMetadata> all = rig.factory.informer(SECRET_METADATA);
        rig.start(rig.controller(widget -> {
                    if (all.get(rig.key("child")).isEmpty()) {
                        whole.create(OwnerReferences.setController(secret("child"), widget));
                    }
                    return Result.done();
                })
                .owns(all)
                .owns(rig.factory.informer(SECRETS)));
        rig.create("a");
        rig.awaitCalls(2);
        rig.settle();
        rig.calls.clear();

        whole.patch("child", Patch.merge(Map.of("data", Map.of("password", "b3RoZXI="))));
        rig.awaitCalls(1);
        assertThat(rig.metrics.count("controller_runtime_reconcile_errors_total{controller=widget}"))
                .isZero();
    }

    @Test
    void anotherWritersStatusIsNotTakenForTheEchoOfAWriteThatChangedNothing() {
        Patch status = Patch.merge(Map.of("status", Map.of("seen", "yes")));
        AtomicInteger calls = new AtomicInteger();
        CompletableFuture<Void> written = new CompletableFuture<>();
        rig.create("a");
        rig.start(Controller.of(rig.factory.informer(Widget.TYPE.metadataOnly()))
                .reconciler(widget -> {
                    if (calls.incrementAndGet() == 1) {
                        rig.freeze(PartialObjectMetadata.class);
                        CompletableFuture.runAsync(
                                        () -> rig.widgetClient.patchStatus("a", status),
                                        task -> new Thread(task).start())
                                .get();
                        rig.widgetClient.patchStatus("a", status);
                        written.complete(null);
                    }
                    return Result.done();
                }));
        written.join();
        rig.thaw(PartialObjectMetadata.class);
        until(() -> calls.get() == 2);
    }

    @Test
    void aKindNeedsNoClass() {
        rig.create("a");
        ResourceType<PartialObjectMetadata> type = ResourceType.builder(PartialObjectMetadata.class)
                .apiVersion("controller.example.com/v1")
                .kind("Widget")
                .plural("widgets")
                .namespaced(true)
                .build();
        assertThat(rig.api.resource(type, rig.namespace).list())
                .extracting(ObjectKey::of)
                .containsExactly(rig.key("a"));
    }

    @Test
    void aControllerOfMetadataKeepsAFinalizerAndLeavesTheRestAlone() {
        List<String> cleanedUp = new CopyOnWriteArrayList<>();
        rig.create("a");
        rig.start(Controller.of(rig.factory.informer(Widget.TYPE.metadataOnly()))
                .reconciler(widget -> Result.done())
                .finalizer("example.com/clean-up", widget -> {
                    cleanedUp.add(widget.getKind() + " " + widget.getMetadata().getName());
                    return Result.done();
                }));
        until(() -> rig.widgetClient.get("a").hasFinalizer("example.com/clean-up"));
        assertThat(rig.widgetClient.get("a").getSpec()).containsEntry("size", "1");

        rig.widgetClient.delete("a");
        until(() -> rig.widgetClient.find("a").isEmpty());
        assertThat(cleanedUp).containsExactly("Widget a");
    }
}
