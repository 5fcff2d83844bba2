package io.kindsmith.runtime.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.kindsmith.runtime.client.FieldSelector;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.testkit.KubernetesExtension;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which objects may be touched, whatever the cache shows. */
abstract class ChildOwnershipContract extends ChildrenTestBase {
    private static final String ORPHAN = """
            {"metadata": {"ownerReferences": null}}""";

    ChildOwnershipContract(KubernetesExtension cluster) {
        super(cluster);
    }

    /** Every call leaves the object {@code a} as it is. */
    private void assertRefused(Keeper<ConfigMap> keeper) {
        ConfigMap before = keeper.client.get("a");
        assertThatThrownBy(() -> keeper.children.apply(owner, configMap("a", "new")))
                .isInstanceOf(NotOwnedException.class)
                .hasMessage("ConfigMap a exists and is not controlled by this ServiceAccount");
        keeper.children.delete(owner, "a");
        keeper.children.prune(owner, List.of());
        assertThat(keeper.client.get("a")).isEqualTo(before);
    }

    @Test
    void refusesAForeignObjectInTheCacheWithoutARequest() {
        var keeper = keeper(CONFIG_MAPS);
        ConfigMap shared = configMap("a", "theirs");
        shared.getMetadata().setNamespace(cluster.namespace());
        OwnerReferences.setController(shared, newOwner("rival"));
        keeper.client.create(OwnerReferences.addOwner(shared, owner));
        keeper.catchUp("a");
        assertRefused(keeper);
        assertThatThrownBy(() -> keeper.children.createIfAbsent(owner, configMap("a", "new")))
                .isInstanceOf(NotOwnedException.class);
        assertThat(sent).isEmpty();
    }

    @Test
    void refusesAnObjectThatTheCacheHasNotSeen() {
        var keeper = keeper(CONFIG_MAPS);
        keeper.freeze();
        keeper.client.create(configMap("a", "theirs"));
        assertRefused(keeper);
        assertThatThrownBy(() -> keeper.children.createIfAbsent(owner, configMap("a", "new")))
                .isInstanceOf(NotOwnedException.class);
    }

    @Test
    void refusesAChildThatWasOrphanedSinceItWasCached() {
        var keeper = keeper(CONFIG_MAPS);
        keeper.apply(configMap("a", "1"));
        keeper.freeze("a");
        keeper.edit("a", ORPHAN);
        assertRefused(keeper);
    }

    @Test
    void refusesAChildThatWasReplacedSinceItWasCached() {
        var keeper = keeper(CONFIG_MAPS);
        keeper.apply(configMap("a", "1"));
        keeper.freeze("a");
        keeper.client.delete("a");
        keeper.client.create(configMap("a", "theirs"));
        assertRefused(keeper);
    }

    @Test
    void refusesTheChildOfAnEarlierOwnerOfTheSameName() {
        var keeper = keeper(CONFIG_MAPS);
        keeper.apply(configMap("a", "new"));
        keeper.catchUp("a");
        owner.getMetadata().setUid("a-later-one");
        assertRefused(keeper);
    }

    @Test
    void keepsItsOwnChildHoweverFarBehindTheCacheIs() {
        var unseen = keeper(CONFIG_MAPS);
        unseen.freeze();
        unseen.children.apply(owner, configMap("a", "1"));
        assertThat(unseen.children.apply(owner, configMap("a", "2")).getData()).containsEntry("key", "2");

        var stale = keeper(CONFIG_MAPS);
        stale.freeze("a");
        stale.edit("a", """
                {"data": {"theirs": "x"}}""");
        assertThat(stale.children.apply(owner, configMap("a", "3")).getData())
                .isEqualTo(Map.of("key", "3", "theirs", "x"));
        assertThat(stale.children.delete(owner, "a")).isTrue();
        assertThat(stale.client.find("a")).isEmpty();
        stale.children.delete(owner, "a");
        assertThat(stale.children.apply(owner, configMap("a", "4")).getData()).isEqualTo(Map.of("key", "4"));
    }

    @Test
    void changesAChildBackBeforeTheCacheShowsTheChange() {
        var keeper = keeper(CONFIG_MAPS);
        keeper.apply(configMap("a", "1"));
        keeper.freeze("a");
        keeper.children.apply(owner, configMap("a", "2"));
        keeper.children.apply(owner, configMap("a", "1"));
        assertThat(keeper.client.get("a").getData()).containsEntry("key", "1");
    }

    @Test
    void makesAChildAgainBeforeTheCacheShowsItsDeletion() {
        var keeper = keeper(CONFIG_MAPS);
        keeper.apply(configMap("job", "1"));
        keeper.children.createIfAbsent(owner, configMap("password", "old"));
        keeper.freeze("job", "password");
        keeper.children.prune(owner, List.of());

        assertThat(keeper.children.apply(owner, configMap("job", "1"))).isEqualTo(keeper.client.get("job"));
        assertThat(keeper.children
                        .createIfAbsent(owner, configMap("password", "new"))
                        .getData())
                .containsEntry("key", "new");
    }

    @Test
    void worksBehindALabelSelector() {
        var keeper = keeper(CONFIG_MAPS, options -> options.labelSelector(Selector.of("ours", "yes")));
        keeper.apply(configMap("a", "1"));
        String unlabel = """
                {"metadata": {"labels": null}}""";
        keeper.edit("a", unlabel);
        assertThat(keeper.apply(configMap("a", "1")).getMetadata().getLabels()).containsKey("ours");

        keeper.edit("a", unlabel);
        keeper.edit("a", ORPHAN);
        keeper.catchUp("a");
        assertRefused(keeper);

        ConfigMap unlabelled = configMap("b", "1");
        unlabelled.getMetadata().setLabels(null);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> keeper.apply(unlabelled))
                .withMessageEndingWith("/b: its labels do not match the informer's selector ours=yes");
    }

    @Test
    void onlyReadsAChildThatAFieldSelectorHides() {
        var keeper = keeper(CONFIG_MAPS, options -> options.fieldSelector(FieldSelector.equal("metadata.name", "b")));
        keeper.apply(configMap("a", "1"));
        keeper.apply(configMap("a", "1"));
        assertThat(sent).containsExactly("GET");
    }

    @Test
    void createsOnceAndNeverOverwrites() {
        var keeper = keeper(CONFIG_MAPS);
        keeper.freeze();
        ConfigMap made = keeper.children.createIfAbsent(owner, configMap("a", "first"));
        assertThat(OwnerReferences.isControlledBy(made, owner)).isTrue();
        assertThat(keeper.children.createIfAbsent(owner, configMap("a", "second")))
                .isEqualTo(made);

        var restarted = keeper(CONFIG_MAPS);
        restarted.catchUp("a");
        assertThat(restarted.children.createIfAbsent(owner, configMap("a", "third")))
                .isEqualTo(made);
        assertThat(sent).isEmpty();

        ConfigMap rest = configMap("a", "");
        rest.setData(Map.of("user", "admin"));
        assertThat(restarted.apply(rest).getData()).isEqualTo(Map.of("key", "first", "user", "admin"));
    }

    @Test
    void deletesOnlyTheUnwantedAndRecordsEvents() {
        var keeper = keeper(CONFIG_MAPS);
        try (EventRecorder events = EventRecorder.create(admin, "test")) {
            Children<ConfigMap> children = keeper.children.withEvents(events);
            keeper.client.create(owned(configMap("taken", "1")));
            keeper.client.create(configMap("theirs", "1"));
            keeper.catchUp("taken", "theirs");
            for (String name : List.of("a", "b", "taken")) {
                children.apply(owner, configMap(name, "1"));
            }
            children.apply(owner, configMap("a", "2"));
            assertThatThrownBy(() -> children.apply(owner, configMap("theirs", "1")))
                    .isInstanceOf(NotOwnedException.class);
            keeper.catchUp("a", "b", "taken");
            assertThat(children.prune(owner, List.of(configMap("a", ""), configMap("taken", ""))))
                    .extracting(key -> key.name())
                    .containsExactly("b");
            assertThat(children.delete(owner, "absent")).isFalse();
            assertThat(sent).containsExactly("DELETE");
            events.close(Duration.ofMinutes(1));
        }
        assertThat(keeper.client.list().items())
                .extracting(child -> child.getMetadata().getName())
                .containsExactly("a", "taken", "theirs");
        assertThat(cluster.client().v1().events().list().getItems())
                .extracting(Event::getMessage)
                .containsExactlyInAnyOrder(
                        "Created ConfigMap a",
                        "Created ConfigMap b",
                        "Updated ConfigMap a",
                        "ConfigMap theirs exists and is not controlled by this ServiceAccount",
                        "Deleted ConfigMap b");
    }

    @Test
    void waitsForATerminatingChildToGo() {
        var keeper = keeper(CONFIG_MAPS);
        keeper.apply(configMap("a", "1"));
        keeper.edit("a", """
                {"metadata": {"finalizers": ["example.com/hold"]}}""");
        keeper.client.delete("a");
        assertThat(keeper.apply(configMap("a", "2")).getMetadata().getDeletionTimestamp())
                .isNotNull();
        keeper.children.delete(owner, "a");
        assertThat(sent).isEmpty();

        keeper.edit("a", """
                {"metadata": {"finalizers": null}}""");
        assertThat(keeper.apply(configMap("a", "2")).getData()).containsEntry("key", "2");
    }

    @Test
    void doesNotWorkAgainstTheGarbageCollector() {
        var keeper = keeper(CONFIG_MAPS);
        owner.getMetadata().setDeletionTimestamp("2030-01-01T00:00:00Z");
        owner.getMetadata().setFinalizers(List.of("example.com/back-up"));
        keeper.apply(configMap("backup", "1"));
        keeper.catchUp("backup");

        for (String finalizer : List.of("foregroundDeletion", "orphan")) {
            owner.getMetadata().setFinalizers(List.of(finalizer));
            assertThatIllegalStateException()
                    .isThrownBy(() -> keeper.children.apply(owner, configMap("b", "1")))
                    .withMessageContaining("garbage collector");
            assertThatIllegalStateException()
                    .isThrownBy(() -> keeper.children.createIfAbsent(owner, configMap("b", "1")));
        }
        keeper.children.prune(owner, List.of());
        assertThat(sent).isEmpty();
    }

    @Test
    void aClusterScopedOwnerHasChildrenOfBothScopes() {
        var roles = keeper(ResourceType.of(ClusterRole.class));
        String name = cluster.namespace();
        ClusterRole role = parse(roles.informer.type(), "{\"metadata\": {\"name\": \"" + name + "\"}}");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> roles.apply(role))
                .withMessageEndingWith("it is cluster-scoped, and its owner is in a namespace");

        owner = admin.resource(ResourceType.of(Namespace.class)).get(name);
        roles.apply(role);
        assertInStep(roles.informer.type(), role);
        roles.catchUp(name);
        roles.children.prune(owner, List.of(role));
        assertThat(sent).isEmpty();
        roles.children.delete(owner, name);
        assertThat(roles.client.find(name)).isEmpty();

        var configMaps = keeper(CONFIG_MAPS);
        ConfigMap child = configMap("a", "1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> configMaps.apply(child))
                .withMessage("ConfigMap a needs a metadata.namespace, because its owner has none");
        child.getMetadata().setNamespace("default");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> configMaps.apply(child))
                .withMessage("cannot keep ConfigMap default/a: the informer does not watch its namespace");
        child.getMetadata().setNamespace(name);
        assertThat(OwnerReferences.isControlledBy(configMaps.apply(child), owner))
                .isTrue();
    }

    @Test
    void refusesAnObjectThatWasReadFromTheServer() {
        var keeper = keeper(CONFIG_MAPS);
        ConfigMap stored = keeper.apply(configMap("a", "1"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> keeper.apply(stored))
                .withMessageContaining("it was read from the server");
    }

    @Test
    void aMetadataOnlyInformerCanDeleteButNotKeep() {
        keeper(CONFIG_MAPS).apply(configMap("a", "1"));
        var keeper = keeper(CONFIG_MAPS.metadataOnly());
        keeper.catchUp("a");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> keeper.apply(keeper.client.get("a")))
                .withMessageContaining("the informer holds only metadata");
        keeper.children.delete(owner, "a");
        assertThat(keeper.client.find("a")).isEmpty();
    }
}
