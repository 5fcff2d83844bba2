package io.kindsmith.runtime.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.ManagedFieldsEntry;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.kindsmith.runtime.client.InvalidException;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.WriteOptions;
import io.kindsmith.testkit.KubernetesExtension;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What counts as in step, and how a child is brought back. */
abstract class ChildDriftContract extends ChildrenTestBase {
    static final ResourceType<Deployment> DEPLOYMENTS = ResourceType.of(Deployment.class);
    private static final ResourceType<Service> SERVICES = ResourceType.of(Service.class);
    private static final ResourceType<GenericKubernetesResource> CRATES = ResourceType.builder(
                    GenericKubernetesResource.class)
            .apiVersion("controller.example.com/v1")
            .kind("Crate")
            .plural("crates")
            .namespaced(true)
            .build();

    ChildDriftContract(KubernetesExtension cluster) {
        super(cluster);
    }

    /** Has values that the server respells, zeros that it drops, and keys that it completes. */
    Deployment web() {
        return parse(DEPLOYMENTS, """
                {"metadata": {"name": "web", "labels": {"app": "web"}, "annotations": {"note": ""}},
                 "spec": {"replicas": 2, "paused": false, "minReadySeconds": 0, "strategy": {"type": "Recreate"},
                  "selector": {"matchLabels": {"app": "web"}},
                  "template": {"metadata": {"labels": {"app": "web"}}, "spec": {
                   "hostNetwork": false, "nodeSelector": {"disk": "ssd"}, "securityContext": {},
                   "volumes": [{"name": "tmp", "emptyDir": {}}],
                   "containers": [{"name": "app", "image": "web:1", "args": ["a", "b"], "workingDir": "",
                    "env": [{"name": "A", "value": "1"}, {"name": "B", "value": ""}],
                    "ports": [{"containerPort": 53}, {"containerPort": 53, "protocol": "UDP"}],
                    "volumeMounts": [{"name": "tmp", "mountPath": "/tmp", "readOnly": false}],
                    "resources": {"limits": {"cpu": "1000m", "memory": "1024Mi"}}}]}}},
                 "status": {"replicas": 7}}
                """);
    }

    static PodSpec pod(Deployment deployment) {
        return deployment.getSpec().getTemplate().getSpec();
    }

    @Test
    void createsWithOneWriteAndThenSendsNothing() {
        var keeper = keeper(DEPLOYMENTS);
        Deployment wanted = web();
        Deployment made = keeper.apply(wanted);
        assertThat(sent).containsExactly("PATCH");
        assertThat(wanted).isEqualTo(web());
        assertThat(OwnerReferences.isControlledBy(made, owner)).isTrue();
        assertThat(pod(made).getContainers().get(0).getResources().getLimits().get("cpu"))
                .hasToString("1");

        keeper.apply(web());
        assertThat(sent).isEmpty();
        keeper.client.patchStatus("web", Patch.merge(Map.of("status", Map.of("replicas", 1))));
        assertThat(keeper.apply(web()).getStatus().getReplicas()).isOne();
        assertThat(sent).isEmpty();
        assertInStep(DEPLOYMENTS, web());
    }

    @Test
    void theOrderOfAMapDoesNotMatter() {
        ConfigMap wanted = configMap("a", "1");
        wanted.getData().put("other", "2");
        keeper(CONFIG_MAPS).apply(wanted);
        wanted.setData(new LinkedHashMap<>(Map.of("other", "2")));
        wanted.getData().put("key", "1");
        assertInStep(CONFIG_MAPS, wanted);
    }

    @Test
    void undoesDriftInEveryKindOfField() {
        var keeper = keeper(DEPLOYMENTS);
        Deployment made = keeper.apply(web());
        String edits = """
                "op": "replace", "path": "/metadata/labels/app", "value": "other"
                "op": "remove", "path": "/metadata/labels"
                "op": "remove", "path": "/metadata/annotations"
                "op": "replace", "path": "/metadata/annotations/kindsmith.io~1applied-hash", "value": "x"
                "op": "replace", "path": "/metadata/ownerReferences/0/blockOwnerDeletion", "value": false
                "op": "replace", "path": "/spec/replicas", "value": 0
                "op": "add", "path": "/spec/paused", "value": true
                "op": "add", "path": "/spec/minReadySeconds", "value": 5
                "op": "add", "path": "POD/nodeSelector/zone", "value": "a"
                "op": "remove", "path": "POD/nodeSelector"
                "op": "replace", "path": "APP/image", "value": "other"
                "op": "add", "path": "APP/args/-", "value": "c"
                "op": "add", "path": "APP/env/1/value", "value": "set"
                "op": "remove", "path": "APP/env/0"
                "op": "move", "from": "APP/env/0", "path": "APP/env/-"
                "op": "remove", "path": "APP/ports/0"
                "op": "remove", "path": "APP/ports/1"
                "op": "replace", "path": "APP/volumeMounts/0/mountPath", "value": "/other"
                "op": "replace", "path": "APP/resources/limits/cpu", "value": "2"
                "op": "remove", "path": "APP/resources"
                """.replace("APP", "POD/containers/0").replace("POD", "/spec/template/spec");
        edits.lines().forEach(edit -> {
            keeper.edit("web", "[{" + edit + "}]");
            Deployment kept = keeper.apply(web());
            assertThat(kept.getSpec()).as(edit).isEqualTo(made.getSpec());
            assertThat(kept.getMetadata())
                    .as(edit)
                    .usingRecursiveComparison()
                    .comparingOnlyFields("labels", "annotations", "ownerReferences")
                    .isEqualTo(made.getMetadata());
        });
        assertInStep(DEPLOYMENTS, web());
    }

    @Test
    void undoesScaling() {
        var keeper = keeper(DEPLOYMENTS);
        Deployment wanted = web();
        for (int[] replicas : new int[][] {{2, 5}, {2, 0}, {0, 3}}) {
            wanted.getSpec().setReplicas(replicas[0]);
            keeper.apply(wanted);
            scale(keeper, replicas[1]);
            assertThat(keeper.apply(wanted).getSpec().getReplicas()).isEqualTo(replicas[0]);
        }
    }

    @Test
    void handsReplicasToAnAutoscalerWithoutADrop() {
        var keeper = keeper(DEPLOYMENTS);
        keeper.apply(web());
        Deployment wanted = web();
        wanted.getSpec().setReplicas(null);
        assertThat(keeper.apply(wanted).getSpec().getReplicas()).isEqualTo(2);

        scale(keeper, 9);
        assertInStep(DEPLOYMENTS, wanted);
        pod(wanted).getContainers().get(0).setImage("web:2");
        assertThat(keeper.apply(wanted).getSpec().getReplicas()).isEqualTo(9);
        assertThat(sent).containsExactly("PATCH");
    }

    private void scale(Keeper<Deployment> keeper, int replicas) {
        keeper.client.patchScale("web", Patch.merge(Map.of("spec", Map.of("replicas", replicas))), SOMEBODY);
    }

    @Test
    void removesWhatIsNoLongerWantedAndLeavesOthersFields() {
        var keeper = keeper(DEPLOYMENTS);
        keeper.apply(web());
        keeper.edit("web", """
                [{"op": "add", "path": "/metadata/labels/team", "value": "a"},
                 {"op": "add", "path": "/spec/template/spec/containers/0/env/1", "value": {"name": "THEIRS", "value": "x"}},
                 {"op": "add", "path": "/spec/template/spec/containers/0", "value": {"name": "sidecar", "image": "s"}}]
                """);
        assertInStep(DEPLOYMENTS, web());

        Deployment wanted = web();
        wanted.getMetadata().setLabels(Map.of());
        pod(wanted).getContainers().get(0).getEnv().remove(0);
        Deployment kept = keeper(DEPLOYMENTS).apply(wanted);
        assertThat(sent).containsExactly("PATCH");
        assertThat(kept.getMetadata().getLabels()).containsOnlyKeys("team");
        assertThat(pod(kept).getContainers()).extracting(Container::getName).containsExactly("sidecar", "app");
        assertThat(pod(kept).getContainers().get(1).getEnv())
                .extracting(EnvVar::getName)
                .containsExactlyInAnyOrder("THEIRS", "B");
        assertInStep(DEPLOYMENTS, wanted);
    }

    @Test
    void undoesAnEditOfAPortsNumber() {
        var keeper = keeper(SERVICES);
        for (String name : new String[] {"db", null}) {
            Service wanted = parse(SERVICES, """
                    {"metadata": {"name": "to-%s"}, "spec": {"selector": {"app": "db"}, "ports": [{"port": 5432}]}}
                    """.formatted(name));
            wanted.getSpec().getPorts().get(0).setName(name);
            Service made = keeper.apply(wanted);
            keeper.edit("to-" + name, """
                    [{"op": "replace", "path": "/spec/ports/0/port", "value": 1}]""");
            assertThat(keeper.apply(wanted).getSpec()).isEqualTo(made.getSpec());
            assertInStep(SERVICES, wanted);
        }
    }

    @Test
    void undoesAnEditOfAPortsNumberWhileItMakesAChange() {
        var keeper = keeper(SERVICES);
        Service wanted = parse(SERVICES, """
                {"metadata": {"name": "db"}, "spec": {"ports": [{"port": 5432}]}}""");
        keeper.apply(wanted);
        keeper.edit("db", """
                {"spec": {"ports": [{"port": 1}]}}""");
        wanted.getSpec().setSelector(Map.of("app", "db"));
        assertThat(keeper.apply(wanted).getSpec().getPorts())
                .extracting(ServicePort::getPort)
                .containsExactly(5432);
    }

    @Test
    void keepsOthersPortsWhileItRestoresItsOwn() {
        var keeper = keeper(SERVICES);
        Service wanted = parse(SERVICES, """
                {"metadata": {"name": "db"}, "spec": {"ports": [{"name": "db", "port": 5432}]}}""");
        keeper.apply(wanted);
        keeper.edit("db", """
                {"spec": {"ports": [{"name": "db", "port": 1}, {"name": "metrics", "port": 9187}]}}""");
        assertThat(keeper.apply(wanted).getSpec().getPorts())
                .extracting(ServicePort::getTargetPort)
                .extracting(IntOrString::getIntVal)
                .containsExactlyInAnyOrder(5432, 9187);
    }

    @Test
    void aChildThatTheServerRefusesChangesNothing() {
        var keeper = keeper(DEPLOYMENTS);
        keeper.apply(web());
        Deployment before = keeper.edit("web", """
                {"spec": {"replicas": 3, "progressDeadlineSeconds": 77}}""");
        Deployment wanted = web();
        wanted.getSpec().setReplicas(-1);
        assertThatThrownBy(() -> keeper.apply(wanted)).isInstanceOf(InvalidException.class);
        assertThat(keeper.client.get("web")).isEqualTo(before);
    }

    @Test
    void keepsASecretsStringDataAndHashesNoneOfIt() {
        var keeper = keeper(SECRETS);
        Secret wanted = parse(SECRETS, """
                {"metadata": {"name": "s"}, "data": {"a": "eA==", "b": "eA=="}, "stringData": {"a": "é", "empty": ""}}""");
        Secret made = keeper.apply(wanted);
        assertThat(made.getData()).isEqualTo(Map.of("a", "w6k=", "b", "eA==", "empty", ""));
        assertInStep(SECRETS, wanted);

        keeper.edit("s", """
                {"stringData": {"a": "other"}}""");
        assertThat(keeper.apply(wanted).getData()).isEqualTo(made.getData());

        wanted.getStringData().put("a", "y");
        Secret changed = keeper.apply(wanted);
        assertThat(changed.getData()).containsEntry("a", "eQ==");
        assertThat(changed.getMetadata().getAnnotations())
                .isEqualTo(made.getMetadata().getAnnotations());

        wanted.getStringData().remove("empty");
        assertThat(keeper.apply(wanted).getData()).containsOnlyKeys("a", "b");
    }

    @Test
    void keepsACustomResource() {
        var keeper = keeper(CRATES);
        GenericKubernetesResource wanted = parse(CRATES, """
                {"metadata": {"name": "c"}, "spec": {"free": {"inner": {"a": 1}, "none": {}}, "whole": {"a": "1"}, "plain": [],
                 "tags": ["x", "y"], "nested": {"tags": []}, "slots": [{"id": 1, "label": "one"}]}}""");
        Object spec = keeper.apply(wanted).get("spec");
        assertInStep(CRATES, wanted);
        for (String edit : List.of(
                "{'free': {'inner': {'a': 2}}}",
                "{'free': {'inner': {'a': null}}}",
                "{'free': {'none': null}}",
                "{'whole': {'b': '2'}}",
                "{'plain': ['added']}",
                "{'tags': ['x']}",
                "{'slots': [{'id': 1}]}",
                "{'slots': []}")) {
            keeper.edit("c", "{\"spec\": " + edit.replace('\'', '"') + "}");
            assertThat(keeper.apply(wanted).<Object>get("spec")).as(edit).isEqualTo(spec);
        }
        keeper.edit("c", """
                {"spec": {"colour": "red", "tags": ["z", "y", "x"], "nested": {"tags": ["theirs"]}, "free": {"inner": {"b": 1}}}}""");
        assertInStep(CRATES, wanted);
    }

    @Test
    void takesNoFieldOfOthersWhenTheirChangeCannotBeUndone() {
        var keeper = keeper(CRATES);
        String json = """
                {"metadata": {"name": "c"}, "spec": {"disk": {"size": %d}}}""";
        keeper.apply(parse(CRATES, json.formatted(1)));
        keeper.edit("c", """
                {"spec": {"disk": {"size": 2, "note": "theirs"}}}""");
        assertThatThrownBy(() -> keeper.apply(parse(CRATES, json.formatted(1)))).isInstanceOf(InvalidException.class);

        assertThat(keeper.apply(parse(CRATES, json.formatted(2))).<String>get("spec", "disk", "note"))
                .isEqualTo("theirs");
    }

    @Test
    void asksTheServerOnceAVersionIfTheCacheHasNoManagedFields() {
        keeper(CONFIG_MAPS).apply(configMap("a", "1"));
        var keeper = keeper(
                CONFIG_MAPS,
                options -> options.transform(object -> {
                    object.getMetadata().setManagedFields(null);
                    return object;
                }));
        keeper.apply(configMap("a", "1"));
        assertThat(sent).containsExactly("GET");
        keeper.apply(configMap("a", "1"));
        assertThat(sent).isEmpty();

        keeper.edit("a", """
                {"data": {"key": "other"}}""");
        assertThat(keeper.apply(configMap("a", "1")).getData()).containsEntry("key", "1");
        assertThat(keeper.apply(configMap("a", "2")).getData()).containsEntry("key", "2");
        assertInStep(CONFIG_MAPS, configMap("a", "2"));
    }

    @Test
    void recoversFromTheLossOfManagedFields() {
        var keeper = keeper(CONFIG_MAPS);
        keeper.apply(configMap("a", "1"));
        keeper.edit("a", """
                {"metadata": {"managedFields": [{}]}, "data": {"key": "other", "theirs": "x"}}""");
        assertThat(keeper.apply(configMap("a", "1")).getData()).isEqualTo(Map.of("key", "1", "theirs", "x"));
        assertInStep(CONFIG_MAPS, configMap("a", "1"));
        assertThat(keeper.apply(configMap("a", "2")).getData()).isEqualTo(Map.of("key", "2", "theirs", "x"));
    }

    @Test
    void takesOverAChildThatWasMadeWithCreateAndUpdate() {
        var keeper = keeper(DEPLOYMENTS);
        Deployment old =
                keeper.client.create(owned(web()), WriteOptions.defaults().fieldManager("fabric8-kubernetes-client"));
        old.getMetadata().getLabels().put("obsolete", "yes");
        keeper.client.update(old, WriteOptions.defaults().fieldManager("operator"));
        Deployment before = keeper.edit("web", """
                {"metadata": {"labels": {"team": "a"}},
                 "spec": {"template": {"metadata": {"annotations": {"restartedAt": "noon"}}}}}""");

        Deployment wanted = web();
        wanted.getSpec().setReplicas(null);
        Deployment taken = keeper.apply(wanted);
        assertThat(taken.getSpec()).as("no Pod restarts").isEqualTo(before.getSpec());
        assertThat(taken.getMetadata().getLabels()).containsOnlyKeys("app", "team");
        assertThat(taken.getMetadata().getManagedFields())
                .extracting(ManagedFieldsEntry::getManager)
                .containsExactlyInAnyOrder("operator", "somebody");
        assertInStep(DEPLOYMENTS, wanted);

        keeper.edit("web", """
                [{"op": "replace", "path": "/spec/template/spec/containers/0/image", "value": "other"}]""");
        assertThat(keeper.apply(wanted).getSpec()).isEqualTo(before.getSpec());
        pod(wanted).getContainers().get(0).setEnv(List.of());
        assertThat(pod(keeper.apply(wanted)).getContainers().get(0).getEnv()).isEmpty();
    }

    @Test
    void takesOverAServiceWithItsAddressAndNodePort() {
        var keeper = keeper(SERVICES);
        String json = """
                {"metadata": {"name": "db"}, "spec": {"type": "NodePort", "ports": [{"port": 5432}]}}""";
        Service before = keeper.client.create(owned(parse(SERVICES, json)));
        assertThat(keeper.apply(parse(SERVICES, json)).getSpec()).isEqualTo(before.getSpec());
    }

    @Test
    void takesNothingFromAPersonWhoHandedTheObjectOver() {
        var keeper = keeper(CONFIG_MAPS);
        ConfigMap theirs = owned(configMap("a", "0"));
        theirs.getData().put("theirs", "x");
        keeper.client.create(theirs, WriteOptions.defaults().fieldManager("kubectl-create"));
        assertThat(keeper.apply(configMap("a", "1")).getData()).isEqualTo(Map.of("key", "1", "theirs", "x"));
    }
}
