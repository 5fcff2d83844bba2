package io.kindsmith.testkit.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The defaults of the built-in kinds that controllers usually write. OpenAPI publishes only a few of them. */
public final class BuiltInDefaults {
    public static final String TEMPLATE_GENERATION = "deprecated.daemonset.template.generation";

    private static final JsonNode CONSTANT = Json.parse("""
            {
              "PodSpec": {"dnsPolicy": "ClusterFirst", "restartPolicy": "Always", "schedulerName": "default-scheduler",
                          "securityContext": {}, "terminationGracePeriodSeconds": 30},
              "Container": {"terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File"},
              "Probe": {"timeoutSeconds": 1, "periodSeconds": 10, "successThreshold": 1, "failureThreshold": 3},
              "HTTPGetAction": {"path": "/", "scheme": "HTTP"},
              "GRPCAction": {"service": ""},
              "ObjectFieldSelector": {"apiVersion": "v1"},
              "ResourceFieldSelector": {"divisor": "0"},
              "ConfigMapVolumeSource": {"defaultMode": 420},
              "SecretVolumeSource": {"defaultMode": 420},
              "DownwardAPIVolumeSource": {"defaultMode": 420},
              "ProjectedVolumeSource": {"defaultMode": 420},
              "HostPathVolumeSource": {"type": ""},
              "ServiceAccountTokenProjection": {"expirationSeconds": 3600},
              "DeploymentSpec": {"replicas": 1, "revisionHistoryLimit": 10, "progressDeadlineSeconds": 600},
              "DeploymentStrategy": {"type": "RollingUpdate"},
              "RollingUpdateDeployment": {"maxSurge": "25%", "maxUnavailable": "25%"},
              "ReplicaSetSpec": {"replicas": 1},
              "StatefulSetSpec": {"replicas": 1, "revisionHistoryLimit": 10, "podManagementPolicy": "OrderedReady",
                                  "persistentVolumeClaimRetentionPolicy": {}},
              "StatefulSetPersistentVolumeClaimRetentionPolicy": {"whenDeleted": "Retain", "whenScaled": "Retain"},
              "RollingUpdateStatefulSetStrategy": {"partition": 0},
              "DaemonSetSpec": {"revisionHistoryLimit": 10},
              "DaemonSetUpdateStrategy": {"type": "RollingUpdate"},
              "RollingUpdateDaemonSet": {"maxSurge": 0, "maxUnavailable": 1},
              "CronJobSpec": {"concurrencyPolicy": "Allow", "suspend": false, "successfulJobsHistoryLimit": 3,
                              "failedJobsHistoryLimit": 1},
              "ServiceSpec": {"type": "ClusterIP", "sessionAffinity": "None"},
              "EndpointPort": {"protocol": "TCP"},
              "NetworkPolicyPort": {"protocol": "TCP"},
              "Secret": {"type": "Opaque"},
              "Event": {"reportingComponent": "", "reportingInstance": ""},
              "HorizontalPodAutoscalerSpec": {"minReplicas": 1, "metrics": [{"type": "Resource", "resource":
                  {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 80}}}]},
              "NamespaceStatus": {"phase": "Active"},
              "PersistentVolumeClaimSpec": {"volumeMode": "Filesystem"},
              "PersistentVolumeClaimStatus": {"phase": "Pending"},
              "RoleRef": {"apiGroup": "rbac.authorization.k8s.io"},
              "MutatingWebhook": {"failurePolicy": "Fail", "matchPolicy": "Equivalent", "timeoutSeconds": 10,
                                  "namespaceSelector": {}, "objectSelector": {}, "reinvocationPolicy": "Never"},
              "ValidatingWebhook": {"failurePolicy": "Fail", "matchPolicy": "Equivalent", "timeoutSeconds": 10,
                                    "namespaceSelector": {}, "objectSelector": {}},
              "RuleWithOperations": {"scope": "*"},
              "CustomResourceDefinitionSpec": {"conversion": {"strategy": "None"}}
            }""");
    private static final JsonNode JOB = Json.parse("""
            {"parallelism": 1, "backoffLimit": 6, "completionMode": "NonIndexed", "suspend": false,
             "manualSelector": false, "podReplacementPolicy": "TerminatingOrFailed"}""");

    private BuiltInDefaults() {}

    /** Fills in one struct's own fields. The caller goes on to its children. */
    public static void fill(Schema schema, ObjectNode object) {
        schema.properties.forEach((name, field) -> {
            // OpenAPI gives every non-pointer Go string the default "", so that one is not filled in.
            if (!field.defaultValue.isMissingNode()
                    && !object.has(name)
                    && !(field.defaultValue.isString()
                            && field.defaultValue.stringValue().isEmpty())) {
                object.set(name, field.defaultValue.deepCopy());
            }
        });
        fillFrom(CONSTANT.path(schema.struct), object);
        switch (schema.struct) {
            case "Container" -> {
                String image = Json.text(object, "/image");
                String last = image.substring(image.lastIndexOf('/') + 1);
                boolean latest = !image.isEmpty() && (!last.contains(":") || last.matches(".*:latest(@.*)?"));
                fill(object, "imagePullPolicy", latest ? "Always" : "IfNotPresent");
            }
            case "PodSpec" -> {
                fill(object, "serviceAccountName", object.path("serviceAccount"));
                Json.setOrRemove(object, "serviceAccount", object.path("serviceAccountName"));
            }
            case "Pod" -> pod(object);
            case "DaemonSet" -> fill(Meta.of(object).withObjectProperty("annotations"), TEMPLATE_GENERATION, "1");
            case "Volume" -> {
                if (object.size() == 1 && object.has("name")) {
                    object.putObject("emptyDir");
                }
            }
            case "DeploymentStrategy", "DaemonSetUpdateStrategy" -> {
                if (Json.text(object, "/type").equals("RollingUpdate")) {
                    fill(object, "rollingUpdate", Json.object());
                }
            }
            case "StatefulSetUpdateStrategy" -> {
                if (!object.has("type")) {
                    fill(object.put("type", "RollingUpdate"), "rollingUpdate", Json.object());
                }
            }
            case "StatefulSetSpec" -> {
                for (JsonNode claim : object.path("volumeClaimTemplates")) {
                    if (claim instanceof ObjectNode template) {
                        template.put("apiVersion", "v1").put("kind", "PersistentVolumeClaim");
                    }
                }
            }
            case "Job" -> {
                if (object.get("spec") instanceof ObjectNode spec) {
                    if (!spec.has("parallelism")) {
                        fill(spec, "completions", LongNode.valueOf(1));
                    }
                    fillFrom(JOB, spec);
                }
            }
            case "WebhookClientConfig" -> {
                if (object.get("service") instanceof ObjectNode service) {
                    fill(service, "port", LongNode.valueOf(443));
                }
            }
            case "ServiceSpec" -> service(object);
            case "ServicePort" -> fill(object, "targetPort", object.path("port"));
            case "Secret" -> {
                object.path("stringData")
                        .properties()
                        .forEach(entry -> object.withObjectProperty("data")
                                .put(
                                        entry.getKey(),
                                        Base64.getEncoder()
                                                .encodeToString(Json.plain(entry.getValue())
                                                        .getBytes(UTF_8))));
                object.remove("stringData");
            }
            case "Namespace" -> {
                if (!Meta.name(object).isEmpty()) {
                    Meta.of(object).withObjectProperty("labels").put("kubernetes.io/metadata.name", Meta.name(object));
                }
            }
            case "Subject" -> {
                if (Json.text(object, "/kind").matches("User|Group")) {
                    fill(object, "apiGroup", "rbac.authorization.k8s.io");
                }
            }
            case "NetworkPolicySpec" ->
                fill(
                        object,
                        "policyTypes",
                        Json.array(object.has("egress") ? List.of("Ingress", "Egress") : List.of("Ingress")));
            case "CustomResourceDefinitionNames" -> {
                fill(object, "singular", Json.text(object, "/kind").toLowerCase(Locale.ROOT));
                fill(object, "listKind", Json.text(object, "/kind") + "List");
            }
            default -> {}
        }
    }

    private static void pod(ObjectNode pod) {
        if (pod.get("spec") instanceof ObjectNode spec && !spec.has("enableServiceLinks")) {
            spec.put("enableServiceLinks", true);
        }
        for (String list : List.of("/spec/containers", "/spec/initContainers")) {
            for (JsonNode container : pod.at(list)) {
                if (container.get("resources") instanceof ObjectNode resources && resources.has("limits")) {
                    fillFrom(resources.get("limits"), resources.withObjectProperty("requests"));
                }
            }
        }
    }

    private static void service(ObjectNode spec) {
        String type = Json.text(spec, "/type");
        if (!type.equals("ExternalName")) {
            fill(spec, "internalTrafficPolicy", "Cluster");
        }
        if (type.equals("NodePort") || type.equals("LoadBalancer")) {
            fill(spec, "externalTrafficPolicy", "Cluster");
        }
        if (type.equals("LoadBalancer") && !spec.has("allocateLoadBalancerNodePorts")) {
            spec.put("allocateLoadBalancerNodePorts", true);
        }
    }

    private static void fillFrom(JsonNode defaults, ObjectNode object) {
        defaults.properties().forEach(entry -> fill(object, entry.getKey(), entry.getValue()));
    }

    public static void fill(ObjectNode object, String field, String value) {
        fill(object, field, StringNode.valueOf(value));
    }

    public static void fill(ObjectNode object, String field, JsonNode value) {
        if (!object.has(field)) {
            Json.setOrRemove(object, field, value);
        }
    }
}
