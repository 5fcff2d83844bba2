package io.kindsmith.testkit.internal.rules;

import io.kindsmith.testkit.internal.schema.BuiltInDefaults;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the server itself writes into an object of each kind, and how kinds differ in their life cycle. */
public final class Strategies {
    private long lastAddress = 1;
    private long lastNodePort = 29_999;

    public static boolean hasGeneration(Resource resource) {
        return resource.custom()
                || resource.is(
                        "Deployment",
                        "ReplicaSet",
                        "StatefulSet",
                        "DaemonSet",
                        "ReplicationController",
                        "Pod",
                        "PodTemplate",
                        "Job",
                        "CronJob",
                        "Ingress",
                        "IngressClass",
                        "NetworkPolicy",
                        "PodDisruptionBudget",
                        "EndpointSlice",
                        "PriorityClass",
                        "FlowSchema",
                        "PriorityLevelConfiguration",
                        "MutatingWebhookConfiguration",
                        "ValidatingWebhookConfiguration",
                        "CustomResourceDefinition");
    }

    public static boolean updateNeedsResourceVersion(Resource resource) {
        return resource.custom()
                || resource.is(
                        "Lease",
                        "PodDisruptionBudget",
                        "CustomResourceDefinition",
                        "MutatingWebhookConfiguration",
                        "ValidatingWebhookConfiguration",
                        "RuntimeClass",
                        "CSIDriver",
                        "CSINode",
                        "VolumeAttachment");
    }

    public static boolean updateCreates(Resource resource) {
        return resource.is(
                "Lease",
                "Endpoints",
                "Event",
                "Service",
                "Role",
                "RoleBinding",
                "ClusterRole",
                "ClusterRoleBinding",
                "RuntimeClass");
    }

    public static boolean deleteReturnsObject(Resource resource) {
        return resource.is(
                "Pod",
                "PodTemplate",
                "Service",
                "ServiceAccount",
                "PersistentVolume",
                "PersistentVolumeClaim",
                "StorageClass",
                "CSIDriver",
                "CSINode",
                "VolumeAttachment",
                "VolumeAttributesClass");
    }

    public static boolean changesGeneration(Resource resource, ObjectNode old, ObjectNode object) {
        Set<String> fields = new HashSet<>(old.propertyNames());
        fields.addAll(object.propertyNames());
        fields.remove("metadata");
        if (resource.hasStatus()) {
            fields.remove("status");
        }
        return hasGeneration(resource)
                && (fields.stream().anyMatch(field -> !old.path(field).equals(object.path(field)))
                        || (resource.is("Deployment")
                                && !old.at("/metadata/annotations").equals(object.at("/metadata/annotations"))));
    }

    /** Completes an object that is about to replace {@code old}, which is a missing node on create. */
    public void prepare(Resource resource, JsonNode old, ObjectNode object) {
        switch (resource.custom() ? "" : resource.kind()) {
            case "Namespace" ->
                Json.setOrRemove(
                        object.withObjectProperty("spec"),
                        "finalizers",
                        old.isMissingNode() ? Json.array(List.of("kubernetes")) : old.at("/spec/finalizers"));
            case "Pod" -> {
                if (old.isMissingNode()) {
                    BuiltInDefaults.fill(object.withObjectProperty("status"), "phase", "Pending");
                    BuiltInDefaults.fill(
                            object.withObjectProperty("status"), "qosClass", qosClass(object.path("spec")));
                }
            }
            case "DaemonSet" -> {
                String before = Json.text(old, "/metadata/annotations/" + BuiltInDefaults.TEMPLATE_GENERATION);
                if (before.matches("\\d{1,18}")) {
                    long step = old.at("/spec/template").equals(object.at("/spec/template")) ? 0 : 1;
                    Meta.of(object)
                            .withObjectProperty("annotations")
                            .put(BuiltInDefaults.TEMPLATE_GENERATION, Long.toString(Long.parseLong(before) + step));
                }
            }
            case "Service" -> allocate(old.path("spec"), object.withObjectProperty("spec"));
            case "Job" -> {
                if (old.isMissingNode() && !Json.flag(object, "/spec/manualSelector")) {
                    selectOwnPods(object);
                }
            }
            case "CustomResourceDefinition" -> CrdRules.establish(old, object);
            default -> {}
        }
    }

    private static String qosClass(JsonNode spec) {
        boolean any = false;
        boolean all = true;
        for (String list : List.of("containers", "initContainers")) {
            for (JsonNode container : spec.path(list)) {
                for (String name : List.of("cpu", "memory")) {
                    JsonNode request = container.at("/resources/requests/" + name);
                    any |= !request.isMissingNode();
                    all &= !request.isMissingNode() && request.equals(container.at("/resources/limits/" + name));
                }
            }
        }
        return !any ? "BestEffort" : all ? "Guaranteed" : "Burstable";
    }

    private void allocate(JsonNode old, ObjectNode spec) {
        String type = Json.text(spec, "/type");
        if (Json.text(old, "/type").matches("NodePort|LoadBalancer") && !type.matches("NodePort|LoadBalancer")) {
            spec.remove("externalTrafficPolicy");
            spec.path("ports").forEach(port -> ((ObjectNode) port).remove("nodePort"));
        }
        if (!type.equals("LoadBalancer")) {
            spec.remove("allocateLoadBalancerNodePorts");
        }
        if (type.equals("ExternalName")) {
            spec.remove(List.of("clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "internalTrafficPolicy"));
            return;
        }
        BuiltInDefaults.fill(spec, "clusterIP", old.path("clusterIP"));
        if (!spec.has("clusterIP")) {
            lastAddress++;
            spec.put("clusterIP", "127.1." + lastAddress / 256 % 256 + "." + lastAddress % 256);
        }
        spec.set("clusterIPs", Json.array(List.of(Json.text(spec, "/clusterIP"))));
        BuiltInDefaults.fill(spec, "ipFamilies", Json.array(List.of("IPv4")));
        BuiltInDefaults.fill(spec, "ipFamilyPolicy", "SingleStack");
        for (JsonNode each : spec.path("ports")) {
            ObjectNode port = (ObjectNode) each;
            if (type.equals("ClusterIP")) {
                continue;
            }
            for (JsonNode before : old.path("ports")) {
                if (before.path("name").equals(port.path("name"))) {
                    BuiltInDefaults.fill(port, "nodePort", before.path("nodePort"));
                }
            }
            if (!port.has("nodePort")) {
                port.put("nodePort", ++lastNodePort);
            }
        }
    }

    private static void selectOwnPods(ObjectNode job) {
        if (!job.path("metadata").has("labels")) {
            Json.setOrRemove(Meta.of(job), "labels", job.at("/spec/template/metadata/labels"));
        }
        ObjectNode labels = job.withObject("/spec/template/metadata/labels");
        boolean shared = job.at("/metadata/labels").isMissingNode()
                || job.at("/metadata/labels").equals(labels);
        for (String prefix : List.of("", "batch.kubernetes.io/")) {
            labels.put(prefix + "controller-uid", Meta.uid(job)).put(prefix + "job-name", Meta.name(job));
        }
        job.withObject("/spec/selector/matchLabels").put("batch.kubernetes.io/controller-uid", Meta.uid(job));
        if (shared) {
            Meta.of(job).set("labels", labels.deepCopy());
        }
    }
}
