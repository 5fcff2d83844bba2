package io.kindsmith.runtime.internal.json;

import io.fabric8.kubernetes.client.Version;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.function.Consumer;

/** Mappers as users set them up, in the Jackson of the fabric8 that the tests run on. */
public interface UsersMappers {
    static boolean onFabric8Seven() {
        return Version.clientVersion().startsWith("7.");
    }

    static UsersMappers current() {
        return onFabric8Seven() ? new Jackson2UsersMappers() : new Jackson3UsersMappers();
    }

    KubernetesSerialization ignoringUnknownFields();

    KubernetesSerialization snakeCase(boolean explicitNamesToo);

    /** Reads a Toleration from its key, and a null list as an empty one. Reports each class that it prepares. */
    KubernetesSerialization shortTolerations(Consumer<Class<?>> prepared);

    KubernetesSerialization notCanonicalizingNames();

    KubernetesSerialization upperCaseStrings();

    KubernetesSerialization skippingNulls();

    KubernetesSerialization withMixIn(Class<?> type, Class<?> mixIn);

    /** Returns the class of this Jackson's trees. */
    Class<?> nodeClass();

    /** The constructor's signature differs between the versions of fabric8. */
    static <M> KubernetesSerialization serialization(Class<M> type, M mapper) {
        try {
            return KubernetesSerialization.class
                    .getConstructor(type, boolean.class)
                    .newInstance(mapper, true);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }
}
