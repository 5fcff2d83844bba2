package io.kindsmith.codegen.internal.shape.reuse;

import io.kindsmith.codegen.internal.model.Schema;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/**
 * A Kubernetes type that CRDs embed, and how to recognise it. A CRD has lost the names of its types, and holds the fields
 * of whichever Kubernetes it was built against.
 *
 * @param model fabric8's class, below its models' package
 * @param core fields that the type has always had, and that together mark it out
 * @param clue for a type whose fields are too common for that, a test of the field's name and its schema
 */
record KnownType(String model, Set<String> core, BiPredicate<String, Schema> clue) {

    /** In the order in which they are tried. */
    static final List<KnownType> ALL = List.of(
            of("Affinity", "nodeAffinity"),
            of("Condition", "type status reason message lastTransitionTime observedGeneration"),
            of("Container", "name image"),
            of("ContainerPort", "containerPort protocol"),
            of("EmptyDirVolumeSource", "medium sizeLimit"),
            of("EphemeralVolumeSource", "volumeClaimTemplate").called(".*ephemeral.*"),
            of("EnvFromSource", "configMapRef secretRef prefix"),
            of("EnvVar", "name value valueFrom"),
            of("EnvVarSource", "configMapKeyRef secretKeyRef fieldRef resourceFieldRef"),
            of("HostAlias", "ip hostnames"),
            of("LabelSelector", "matchLabels matchExpressions"),
            of("Lifecycle", "postStart preStop"),
            of("NodeSelector", "nodeSelectorTerms"),
            of("NodeSelectorTerm", "matchExpressions matchFields"),
            of("ObjectMeta", "name namespace labels annotations finalizers"),
            of("PersistentVolumeClaimSpec", "accessModes resources"),
            of("PersistentVolumeClaimStatus", "accessModes capacity phase"),
            of("PodAffinity", "requiredDuringSchedulingIgnoredDuringExecution").called(".*podaffinity"),
            of("PodAntiAffinity", "requiredDuringSchedulingIgnoredDuringExecution")
                    .called(".*podantiaffinity"),
            of("PodDNSConfig", "nameservers searches options"),
            of("ProjectedVolumeSource", "defaultMode sources"),
            of("SessionAffinityConfig", "clientIP").called("sessionaffinityconfig"),
            of("PodAffinityTerm", "labelSelector topologyKey namespaces"),
            of("PodSecurityContext", "fsGroup runAsUser"),
            of("PodSpec", "containers"),
            of("Probe", "httpGet periodSeconds"),
            of("ResourceRequirements", "limits requests"),
            of("SecurityContext", "allowPrivilegeEscalation capabilities"),
            of("ServicePort", "port targetPort nodePort"),
            of("ServiceSpec", "ports clusterIP"),
            of("Taint", "key value effect timeAdded"),
            of("Toleration", "key operator value effect tolerationSeconds"),
            of("TopologySpreadConstraint", "maxSkew topologyKey whenUnsatisfiable"),
            of("Volume", "name emptyDir"),
            of("VolumeMount", "name mountPath readOnly subPath"),
            of("apps.DeploymentSpec", "selector template strategy"),
            of("apps.StatefulSetSpec", "selector template serviceName"),
            of("batch.v1.JobSpec", "template backoffLimit"),
            of("autoscaling.v2.HorizontalPodAutoscalerBehavior", "scaleUp scaleDown"),
            of("autoscaling.v2.MetricSpec", "type resource pods external"),
            of("ObjectReference", "apiVersion kind name namespace uid resourceVersion fieldPath"),
            of("rbac.PolicyRule", "apiGroups resources verbs resourceNames nonResourceURLs"),
            of("PodTemplateSpec", "metadata spec").declaring("spec", "containers"),
            of("PersistentVolumeClaimTemplate", "metadata spec").declaring("spec", "accessModes"),
            of("batch.v1.JobTemplateSpec", "metadata spec").declaring("spec", "backoffLimit"),
            of("SecretKeySelector", "key name optional").saying("key", "The key of the secret"),
            of("ConfigMapKeySelector", "key name optional").saying("key", "The key to select"),
            of("SecretKeySelector", "key name optional").called(".*secret(key)?(ref|selector)?s?"),
            of("ConfigMapKeySelector", "key name optional").called(".*configmap(key)?(ref|selector)?s?"),
            of("LocalObjectReference", "name").saying("name", "Name of the referent"),
            of("LocalObjectReference", "name").called(".*pullsecrets"),
            of("SecretReference", "name namespace").saying("name", "name is unique within a namespace to reference a"),
            of("TypedLocalObjectReference", "apiGroup kind name").saying("apiGroup", "APIGroup is the group for the"),
            of("LabelSelectorRequirement", "key operator values").saying("key", "key is the label key that the"),
            of("NodeSelectorRequirement", "key operator values").saying("key", "The label key that the selector"),
            of("apps.DeploymentStrategy", "type rollingUpdate").saying("type", "Type of deployment"),
            of("apps.DaemonSetUpdateStrategy", "type rollingUpdate").saying("type", "Type of daemon set update"));

    private static KnownType of(String model, String core) {
        return new KnownType(model, Set.of(core.split(" ", -1)), (name, schema) -> true);
    }

    /** The field's description starts as Kubernetes' does. */
    private KnownType saying(String field, String start) {
        return new KnownType(model, core, (name, schema) -> {
            Schema described = schema.properties().get(field);
            String text = described == null ? null : described.description();
            return text != null && text.startsWith(start);
        });
    }

    private KnownType declaring(String field, String inner) {
        return new KnownType(model, core, (name, schema) -> {
            Schema outer = schema.properties().get(field);
            return outer != null && outer.properties().containsKey(inner);
        });
    }

    private KnownType called(String pattern) {
        Pattern names = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
        return new KnownType(model, core, (name, schema) -> names.matcher(name).matches());
    }

    boolean describes(String fieldName, Schema schema) {
        return schema.properties().keySet().containsAll(core) && clue.test(fieldName, schema);
    }
}
