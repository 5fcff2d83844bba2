package io.kindsmith.runtime.controller.database;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetBuilder;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudgetBuilder;
import java.util.Map;
import java.util.UUID;

/** Builds the children that a Database wants. Each has its name, and the label {@link #LABEL}. */
final class DatabaseChildren {
    static final String LABEL = "controller.example.com/database";

    private DatabaseChildren() {}

    static Secret password(Database database) {
        return new SecretBuilder()
                .withMetadata(metadata(database))
                .addToStringData("POSTGRES_PASSWORD", UUID.randomUUID().toString())
                .build();
    }

    static Service service(Database database) {
        return new ServiceBuilder()
                .withMetadata(metadata(database))
                .withNewSpec()
                .withSelector(labels(database))
                .addNewPort()
                .withName("postgres")
                .withPort(5432)
                .endPort()
                .endSpec()
                .build();
    }

    static PodDisruptionBudget budget(Database database) {
        return new PodDisruptionBudgetBuilder()
                .withMetadata(metadata(database))
                .withNewSpec()
                .withNewMaxUnavailable(1)
                .withNewSelector()
                .withMatchLabels(labels(database))
                .endSelector()
                .endSpec()
                .build();
    }

    /** The Pods restart when {@code tlsVersion} changes. */
    static StatefulSet statefulSet(Database database, String tlsVersion) {
        String name = database.getMetadata().getName();
        return new StatefulSetBuilder()
                .withMetadata(metadata(database))
                .withNewSpec()
                .withServiceName(name)
                .withReplicas(database.getSpec().replicas())
                .withNewSelector()
                .withMatchLabels(labels(database))
                .endSelector()
                .withNewTemplate()
                .withNewMetadata()
                .withLabels(labels(database))
                .addToAnnotations("tls-version", tlsVersion)
                .endMetadata()
                .withNewSpec()
                .addNewContainer()
                .withName("postgres")
                .withImage("postgres:" + database.getSpec().version())
                .addNewEnvFrom()
                .withNewSecretRef(name, false)
                .endEnvFrom()
                .withNewResources()
                .addToRequests("cpu", new Quantity("1000m"))
                .endResources()
                .endContainer()
                .endSpec()
                .endTemplate()
                .addToVolumeClaimTemplates(new PersistentVolumeClaimBuilder()
                        .withNewMetadata()
                        .withName("data")
                        .endMetadata()
                        .withNewSpec()
                        .withAccessModes("ReadWriteOnce")
                        .withNewResources()
                        .addToRequests("storage", new Quantity("1024Mi"))
                        .endResources()
                        .endSpec()
                        .build())
                .endSpec()
                .build();
    }

    private static ObjectMeta metadata(Database database) {
        return new ObjectMetaBuilder()
                .withName(database.getMetadata().getName())
                .withLabels(labels(database))
                .build();
    }

    private static Map<String, String> labels(Database database) {
        return Map.of(LABEL, database.getMetadata().getName());
    }
}
