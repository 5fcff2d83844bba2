package io.kindsmith.codegen.internal.classpath;

import java.nio.file.Path;

/** Recognises fabric8's classes and jars by name. The generator does not depend on them: it reads the user's. */
public final class Fabric8Names {
    /** The package of the core API group's models. Those of the other built-in groups lie below it. */
    public static final String MODEL_PACKAGE = "io.fabric8.kubernetes.api.model";

    /** The resource that lists the kinds which fabric8 can decode. */
    public static final String SERVICE_FILE = "META-INF/services/" + MODEL_PACKAGE + ".KubernetesResource";

    private Fabric8Names() {}

    /** Returns whether the class is in any package of fabric8's, which includes its extensions. */
    public static boolean isFabric8(String className) {
        return className.startsWith("io.fabric8.");
    }

    /** Returns whether the class is among fabric8's models of Kubernetes' own types. */
    public static boolean isKubernetesModel(String className) {
        return className.startsWith(MODEL_PACKAGE + ".");
    }

    /** Returns whether a class path entry may be fabric8's, judging by its folder in a repository or its file name. */
    public static boolean isJar(Path entry) {
        return entry.toString().contains("fabric8") || entry.toString().contains("kubernetes-model-");
    }
}
