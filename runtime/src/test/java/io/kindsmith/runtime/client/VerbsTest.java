package io.kindsmith.runtime.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.ManagedFieldsEntry;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.StatusCause;
import io.fabric8.kubernetes.api.model.autoscaling.v1.Scale;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBuilder;
import io.kindsmith.testkit.KubernetesExtension;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each verb's meaning, on a real API server. */
class VerbsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @RegisterExtension
    static final KubernetesExtension KUBERNETES = KubernetesExtension.real().crdsFromResource("client/gadget-crd.yaml");

    private ApiClient api;
    private ResourceClient<Gadget> gadgets;

    @BeforeEach
    void connect() {
        api = ApiClient.create(KUBERNETES.client());
        gadgets = api.resource(Gadget.TYPE, KUBERNETES.namespace());
    }

    private static List<String> names(ResourceList<?> list) {
        return list.items().stream().map(item -> item.getMetadata().getName()).toList();
    }

    @Test
    void createReturnsTheStoredObjectAndLeavesItsArgumentAlone() {
        Gadget sent = Gadget.of("a", 1);
        Gadget stored = gadgets.create(sent, WriteOptions.defaults().fieldManager("me & you"));

        assertThat(sent.getMetadata().getUid()).isNull();
        assertThat(gadgets.get("a").getMetadata()).isEqualTo(stored.getMetadata());
        assertThat(stored.getMetadata().getManagedFields())
                .extracting(ManagedFieldsEntry::getManager)
                .containsExactly("me & you");
    }

    @Test
    void failuresAreToldApartAndCarryTheStatus() {
        gadgets.create(Gadget.of("a", 1));

        assertThat(assertThrows(NotFoundException.class, () -> gadgets.get("b"))
                        .getStatus()
                        .getDetails()
                        .getName())
                .isEqualTo("b");
        assertThat(gadgets.find("b")).isEmpty();
        assertThat(assertThrows(AlreadyExistsException.class, () -> gadgets.create(Gadget.of("a", 1)))
                        .getCode())
                .isEqualTo(409);
        assertThat(assertThrows(InvalidException.class, () -> gadgets.create(Gadget.of("c", -1)))
                        .getStatus()
                        .getDetails()
                        .getCauses())
                .extracting(StatusCause::getField)
                .contains("spec.replicas");
        ResourceType<Gadget> unknown = ResourceType.builder(Gadget.class)
                .apiVersion("absent.example.com/v1")
                .build();
        assertThat(assertThrows(
                                NotFoundException.class,
                                () -> api.resource(unknown).list())
                        .getStatus()
                        .getCode())
                .isEqualTo(404);
    }

    @Test
    void aMissingPermissionIsForbidden() {
        ApiClient nobody = ApiClient.create(KUBERNETES.cluster().userWith().client());

        ForbiddenException refusal = assertThrows(
                ForbiddenException.class, () -> nobody.resource(Gadget.TYPE).watch());
        assertThat(refusal.getStatus().getMessage()).contains("cannot watch resource");
    }

    @Test
    void updateNeverHidesAConflict() {
        Gadget first = gadgets.create(Gadget.of("a", 1));
        first.setSpec(new Gadget.Spec(2, null));
        assertThat(gadgets.update(first).getSpec().replicas()).isEqualTo(2);

        assertThrows(ConflictException.class, () -> gadgets.update(first));
        assertThrows(InvalidException.class, () -> gadgets.update(Gadget.of("a", 3)));
        assertThat(gadgets.get("a").getSpec().replicas()).isEqualTo(2);
    }

    @Test
    void statusVerbsWriteOnlyTheStatus() {
        Gadget gadget = gadgets.create(Gadget.of("a", 1));
        gadget.setSpec(new Gadget.Spec(9, null));
        gadget.setStatus(new Gadget.Status(2));
        assertThat(gadgets.updateStatus(gadget).getStatus().replicas()).isEqualTo(2);
        assertThat(gadgets.patchStatus("a", Patch.merge("{\"status\":{\"replicas\":3}}"))
                        .getStatus()
                        .replicas())
                .isEqualTo(3);

        Gadget wanted = Gadget.of("a", 9);
        wanted.setStatus(new Gadget.Status(4));
        Gadget applied =
                gadgets.applyStatus(wanted, ApplyOptions.fieldManager("test").force(true));
        assertThat(applied.getStatus().replicas()).isEqualTo(4);
        assertThat(applied.getSpec().replicas()).isEqualTo(1);
    }

    @Test
    void anObjectThatWasReadCanHaveItsStatusAppliedButNotItself() {
        Gadget read = gadgets.create(Gadget.of("a", 1, "tier", "web"));
        read.setStatus(new Gadget.Status(4));
        ApplyOptions options = ApplyOptions.fieldManager("applier");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> gadgets.apply(read, options))
                .withMessageContainingAll("claim every field", "Apply a new object");
        Gadget applied = gadgets.applyStatus(read, options);
        assertThat(applied.getStatus().replicas()).isEqualTo(4);
        assertThat(applied.getMetadata().getManagedFields())
                .filteredOn(entry -> entry.getManager().equals("applier"))
                .singleElement()
                .satisfies(entry -> assertThat(entry.getFieldsV1().getAdditionalProperties())
                        .containsOnlyKeys("f:status"));
        assertThat(read.getMetadata().getManagedFields()).isNotEmpty();
        assertThrows(ConflictException.class, () -> gadgets.applyStatus(read, options));
    }

    @Test
    void aScaleOfNoReplicasSaysZero() {
        gadgets.create(Gadget.of("a", 1));
        assertThat(gadgets.patchScale("a", Patch.merge("{\"spec\":{\"replicas\":0}}"))
                        .getSpec()
                        .getReplicas())
                .isZero();
        Scale scale = gadgets.getScale("a");
        assertThat(scale.getSpec().getReplicas()).isZero();
        assertThat(scale.getStatus().getReplicas()).isZero();
        assertThat(gadgets.updateScale(scale).getSpec().getReplicas()).isZero();
    }

    @Test
    void patchesOfEachType() {
        gadgets.create(Gadget.of("a", 1, "tier", "web"));

        Patch replace = Patch.json(List.of(Map.of("op", "replace", "path", "/spec/replicas", "value", 2)));
        assertThat(gadgets.patch("a", replace).getSpec().replicas()).isEqualTo(2);
        Patch unlabel = Patch.merge(Map.of("metadata", Map.of("labels", Collections.singletonMap("tier", null))));
        assertThat(gadgets.patch("a", unlabel).getMetadata().getLabels()).isEmpty();

        ResourceClient<ConfigMap> maps = api.resource(ResourceType.of(ConfigMap.class), KUBERNETES.namespace());
        maps.create(new ConfigMapBuilder()
                .withNewMetadata()
                .withName("m")
                .endMetadata()
                .build());
        assertThat(maps.patch("m", Patch.strategicMerge(Map.of("data", Map.of("k", "\"é🌶"))))
                        .getData())
                .containsEntry("k", "\"é🌶");
    }

    @Test
    void applyCreatesAndRespectsOtherManagersUnlessForced() {
        gadgets.apply(Gadget.of("a", 1), ApplyOptions.fieldManager("one"));

        assertThrows(ConflictException.class, () -> gadgets.apply(Gadget.of("a", 2), ApplyOptions.fieldManager("two")));
        assertThat(gadgets.apply(
                                Gadget.of("a", 2),
                                ApplyOptions.fieldManager("two").force(true))
                        .getSpec()
                        .replicas())
                .isEqualTo(2);
        assertThatIllegalArgumentException().isThrownBy(() -> ApplyOptions.fieldManager(""));
    }

    @Test
    void dryRunsChangeNothing() {
        Gadget stored = gadgets.create(Gadget.of("a", 1));
        WriteOptions dry = WriteOptions.defaults().dryRun(true);
        stored.setSpec(new Gadget.Spec(2, null));

        assertThat(gadgets.create(Gadget.of("b", 1), dry).getMetadata().getUid())
                .isNotNull();
        assertThat(gadgets.update(stored, dry).getSpec().replicas()).isEqualTo(2);
        gadgets.patch("a", Patch.merge("{\"spec\":{\"replicas\":3}}"), dry);
        gadgets.apply(Gadget.of("c", 1), ApplyOptions.fieldManager("test").dryRun(true));
        gadgets.delete("a", DeleteOptions.defaults().dryRun(true));
        gadgets.deleteCollection(
                ListOptions.defaults(), DeleteOptions.defaults().dryRun(true));

        assertThat(names(gadgets.list())).containsExactly("a");
        assertThat(gadgets.get("a").getSpec().replicas()).isEqualTo(1);
    }

    @Test
    void deleteHonoursPreconditionsAndPropagation() {
        ObjectMeta stored = gadgets.create(Gadget.of("a", 1)).getMetadata();

        assertThrows(
                ConflictException.class,
                () -> gadgets.delete("a", DeleteOptions.defaults().ifUid("other")));
        assertThrows(
                ConflictException.class,
                () -> gadgets.delete("a", DeleteOptions.defaults().ifResourceVersion("1")));
        gadgets.delete(
                "a", DeleteOptions.defaults().ifUid(stored.getUid()).ifResourceVersion(stored.getResourceVersion()));
        assertThrows(NotFoundException.class, () -> gadgets.delete("a"));

        Gadget held = Gadget.of("b", 1);
        held.addFinalizer("example.com/hold");
        String version = gadgets.create(held).getMetadata().getResourceVersion();
        try (Watch<Gadget> watch = gadgets.watch(WatchOptions.defaults().resourceVersion(version))) {
            gadgets.delete("b", DeleteOptions.defaults().propagation(DeletionPropagation.FOREGROUND));
            assertThat(watch.next(PATIENCE).orElseThrow().object().getFinalizers())
                    .contains("foregroundDeletion");
        }
    }

    @Test
    void deleteIfExistsForgivesOnlyAMissingObject() {
        gadgets.create(Gadget.of("a", 1));
        assertThrows(
                ConflictException.class,
                () -> gadgets.deleteIfExists("a", DeleteOptions.defaults().ifUid("other")));
        assertThat(gadgets.deleteIfExists("a")).isTrue();
        assertThat(gadgets.deleteIfExists("a")).isFalse();
    }

    @Test
    void listsBySelectorAndByPage() {
        gadgets.create(Gadget.of("a", 1, "tier", "web"));
        gadgets.create(Gadget.of("b", 1, "tier", "db"));
        gadgets.create(Gadget.of("c", 1));
        ListOptions all = ListOptions.defaults();

        assertThat(names(gadgets.list(all.labelSelector("tier in (web, db)")))).containsExactly("a", "b");
        assertThat(names(gadgets.list(all.labelSelector(Selector.nothing())))).isEmpty();
        assertThat(names(gadgets.list(all.fieldSelector(FieldSelector.notEqual("metadata.name", "a")))))
                .containsExactly("b", "c");

        ResourceList<Gadget> first = gadgets.list(all.limit(2));
        gadgets.create(Gadget.of("d", 1));
        ResourceList<Gadget> second =
                gadgets.list(all.limit(2).continueToken(first.continueToken().orElseThrow()));
        assertThat(first.remainingItemCount()).hasValue(1);
        assertThat(names(second)).containsExactly("c");
        assertThat(second.continueToken()).isEmpty();
        assertThat(second.resourceVersion()).isEqualTo(first.resourceVersion());
        assertThat(names(gadgets.list(
                        all.resourceVersion(first.resourceVersion()).exact(true))))
                .containsExactly("a", "b", "c");

        gadgets.deleteCollection(all.labelSelector("tier"));
        assertThat(names(gadgets.list())).containsExactly("c", "d");
    }

    @Test
    void watchResumesFromAList() {
        gadgets.create(Gadget.of("before", 1));
        String version = gadgets.list().resourceVersion();
        gadgets.create(Gadget.of("a", 1));
        gadgets.patch("a", Patch.merge("{\"spec\":{\"replicas\":2}}"));
        gadgets.delete("a");

        Watch<Gadget> watch = gadgets.watch(WatchOptions.defaults().resourceVersion(version));
        try (watch) {
            for (String expected : List.of("ADDED 1", "MODIFIED 2", "DELETED 2")) {
                WatchEvent<Gadget> event = watch.next(PATIENCE).orElseThrow();
                assertThat(event.type() + " " + event.object().getSpec().replicas())
                        .isEqualTo(expected);
            }
        }
        assertThat(watch.next()).isEmpty();
        assertThat(watch.isOpen()).isFalse();
    }

    @Test
    void scaleReadsAndWritesTheReplicas() {
        gadgets.create(Gadget.of("a", 1));
        Scale scale = gadgets.getScale("a");
        scale.getSpec().setReplicas(2);

        gadgets.updateScale(scale);
        assertThat(gadgets.get("a").getSpec().replicas()).isEqualTo(2);
        assertThrows(ConflictException.class, () -> gadgets.updateScale(scale));
        assertThat(gadgets.patchScale("a", Patch.merge("{\"spec\":{\"replicas\":3}}"))
                        .getSpec()
                        .getReplicas())
                .isEqualTo(3);
    }

    @Test
    void namesAndSelectorsStayText() {
        ResourceClient<ClusterRole> roles = api.resource(ResourceType.of(ClusterRole.class), "ignored");
        String name = "odd:a b+c?watch=true#é&" + KUBERNETES.namespace();
        roles.create(new ClusterRoleBuilder()
                .withNewMetadata()
                .withName(name)
                .endMetadata()
                .build());

        assertThat(roles.get(name).getMetadata().getName()).isEqualTo(name);
        assertThat(names(roles.list(ListOptions.defaults().fieldSelector(FieldSelector.equal("metadata.name", name)))))
                .containsExactly(name);
        assertThat(assertThrows(
                                ApiException.class,
                                () -> roles.list(ListOptions.defaults().labelSelector("a=b&limit=1")))
                        .getCode())
                .isEqualTo(400);
        roles.delete(name);
    }

    @Test
    void aClientForAllNamespacesWritesToTheObjectsOwn() {
        ResourceClient<Gadget> everywhere = api.resource(Gadget.TYPE);
        Gadget gadget = Gadget.of("roaming", 1);
        assertThatIllegalStateException().isThrownBy(() -> everywhere.create(gadget));
        gadget.getMetadata().setNamespace(KUBERNETES.namespace());
        everywhere.create(gadget);

        assertThat(names(everywhere.list())).contains("roaming");
        assertThat(gadgets.find("roaming")).isPresent();
        assertThatIllegalStateException().isThrownBy(() -> everywhere.get("roaming"));
        assertThatIllegalStateException().isThrownBy(() -> everywhere.deleteCollection(ListOptions.defaults()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"7\"", "7.5", "{\"deep\":[{}]}", "3000000000"})
    void anObjectThatDoesNotFitIsNamedAndNeverBent(String weight) {
        List.of("a", "b", "c").forEach(name -> gadgets.create(Gadget.of(name, 1)));
        gadgets.patch("c", Patch.merge("{\"spec\":{\"addedLater\":\"" + "x".repeat(100_000) + "\"}}"));

        DecodeException failure = assertThrows(
                DecodeException.class, () -> gadgets.patch("b", Patch.merge("{\"spec\":{\"weight\":" + weight + "}}")));
        assertThat(failure.field()).isEqualTo("spec.weight");
        assertThrows(DecodeException.class, gadgets::list);

        List<DecodeException> skipped = new ArrayList<>();
        assertThat(names(gadgets.list(ListOptions.defaults().onDecodeFailure(skipped::add))))
                .containsExactly("a", "c");
        assertThat(skipped)
                .singleElement()
                .satisfies(e -> assertThat(e.key()).contains(new ObjectKey(KUBERNETES.namespace(), "b")));
    }
}
