package io.kindsmith.codegen.internal.names;

import java.util.Set;

/** Names to stay away from. The lists are fixed, so that names are the same on every JDK and fabric8. */
public final class ReservedNames {
    /** What every Java file sees without an import. A class of such a name would hide it or be ambiguous. */
    public static final Set<String> JAVA_LANG = words("""
            Appendable AutoCloseable Boolean Builder Byte CharSequence Character Class ClassLoader Cloneable Comparable
            Compiler Deprecated Double Enum Error Exception Float IO IllegalStateException Integer Iterable Long Math
            Module Number Object Override Package Process Readable Record Runnable Runtime RuntimeException
            RuntimePermission SafeVarargs SecurityManager Short String StringBuilder SuppressWarnings System Thread
            ThreadGroup Throwable Void""");

    /** Names that say too little without their owner's. */
    public static final Set<String> VAGUE = words("""
            Action Additional All Any Arg Config Configuration Data Default Definition Detail Details Element Entry Field
            Format From Global Grpc Header Headers Http Id In Info Item Key Kind Level Match Meta Metadata Method Mode Name
            Not Operator Option Options Param Parameter Parent Path Phase Policy Property Ref Reference Request Response
            Setting Settings Source Spec State Status Strategy Target Tcp Template Time To Type Value Version""");

    /** What a file that uses models is likely to import from Java, fabric8 or Kindsmith as well. */
    public static final Set<String> OFTEN_IMPORTED = words("""
            Affinity Array Base64 BigDecimal Client Clientset Clock Collection Condition ConfigMap Container
            ContainerPort Context Controller Copies CronJob DaemonSet Date DeepCopy Deployment Duration Endpoint
            EnvVar Event FieldSelector File Function Generated Group HasMetadata Index Informer Informers Ingress
            Instant Job Json JsonProperty LabelSelector List LocalDate Logger LongOrString Manager Map Metrics Model
            ModelBuilder Namespace Namespaced NetworkPolicy Node Nullable ObjectMeta ObjectReference Objects
            OpenEnum Optional OwnerReference Patch Pattern PersistentVolume PersistentVolumeClaim Pod
            PodDisruptionBudget PodSpec PodTemplate PodTemplateSpec Probe Quantity Queue ReplicaSet Resource
            Resources Result Retry Role RoleBinding Scale Scheme Secret SecurityContext Selector Service
            ServiceAccount ServicePort Set StatefulSet Stream TextCodec Toleration Volume VolumeMount Watch""");

    /** What generated code uses without an import, so that a kind's class in the same package would hide it. */
    public static final Set<String> IMPLICIT = words("""
            Boolean Builder Class Deprecated Double Enum Integer Iterable Long Number Object Override SafeVarargs String
            SuppressWarnings""");

    /** What no group may be called: the methods of {@code Informers}, and the classes of the root package. */
    public static final Set<String> ENTRY_POINTS =
            words("create start close factory waitForCacheSync clientset informers deepCopy");

    public static final Set<String> CLIENTSET_METHODS = words("apiClient kubernetesClient");

    /** The stems of the getters that every model has. */
    public static final Set<String> MODEL_STEMS = words("Class AdditionalProperties");

    /** The same for a kind, which implements HasMetadata. */
    public static final Set<String> KIND_STEMS =
            words("Class AdditionalProperties ApiVersion Kind Metadata Plural Singular FullResourceName Finalizers");

    /** What every generated enum declares. */
    public static final Set<String> CONSTANTS = words("UNRECOGNIZED TEXT_CODEC");

    private ReservedNames() {}

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+", -1));
    }
}
