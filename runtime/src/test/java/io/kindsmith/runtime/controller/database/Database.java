package io.kindsmith.runtime.controller.database;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.client.ResourceType;
import java.util.List;

/** The kind of {@code database-crd.yaml}. */
@Group("controller.example.com")
@Version("v1")
public final class Database extends CustomResource<Database.Spec, Database.Status> implements Namespaced {
    private static final long serialVersionUID = 1L;

    static final ResourceType<Database> TYPE = ResourceType.of(Database.class);

    public record Spec(String version, int replicas, String tlsSecretName) {}

    public record Status(int readyReplicas, List<Condition> conditions) {}

    @Override
    protected Status initStatus() {
        return new Status(0, List.of());
    }
}
