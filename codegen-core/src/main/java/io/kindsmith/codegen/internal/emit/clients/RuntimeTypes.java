package io.kindsmith.codegen.internal.emit.clients;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.classpath.Fabric8Names;
import io.kindsmith.codegen.internal.model.Verb;

/** The classes that generated code calls. Published jars depend on each of them staying as it is. */
final class RuntimeTypes {
    private static final String CLIENT = "io.kindsmith.runtime.client";
    private static final String CACHE = "io.kindsmith.runtime.cache";

    static final ClassName VERB = ClassName.get("io.kindsmith.runtime", "Verb");
    static final ClassName API_CLIENT = ClassName.get(CLIENT, "ApiClient");
    static final ClassName RESOURCE_TYPE = ClassName.get(CLIENT, "ResourceType");
    static final ClassName TYPED_CLIENT = ClassName.get(CLIENT, "TypedClient");
    static final ClassName TYPE_REGISTRY = ClassName.get(CLIENT, "TypeRegistry");
    static final ClassName INFORMER = ClassName.get(CACHE, "Informer");
    static final ClassName INFORMER_FACTORY = ClassName.get(CACHE, "InformerFactory");
    static final ClassName INFORMER_OPTIONS = ClassName.get(CACHE, "InformerOptions");
    static final ClassName INFORMER_SET = ClassName.get(CACHE, "InformerSet");
    static final ClassName NAMESPACED_LISTER = ClassName.get(CACHE, "NamespacedLister");
    static final ClassName CLUSTER_LISTER = ClassName.get(CACHE, "ClusterLister");
    static final ClassName KUBERNETES_CLIENT = ClassName.get("io.fabric8.kubernetes.client", "KubernetesClient");
    static final ClassName HAS_METADATA = ClassName.get(Fabric8Names.MODEL_PACKAGE, "HasMetadata");

    private RuntimeTypes() {}

    /** Returns the interface that gives a client this verb. */
    static ClassName of(Verb verb) {
        String name = switch (verb) {
            case CREATE -> "CanCreate";
            case GET -> "CanGet";
            case LIST -> "CanList";
            case WATCH -> "CanWatch";
            case UPDATE -> "CanUpdate";
            case UPDATE_STATUS -> "CanUpdateStatus";
            case PATCH -> "CanPatch";
            case APPLY -> "CanApply";
            case APPLY_STATUS -> "CanApplyStatus";
            case DELETE -> "CanDelete";
            case DELETE_COLLECTION -> "CanDeleteCollection";
            case GET_SCALE -> "CanGetScale";
            case UPDATE_SCALE -> "CanUpdateScale";
        };
        return ClassName.get(CLIENT, "Verbs", name);
    }
}
