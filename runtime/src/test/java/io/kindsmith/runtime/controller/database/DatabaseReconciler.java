package io.kindsmith.runtime.controller.database;

import io.fabric8.kubernetes.api.model.PartialObjectMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.controller.Children;
import io.kindsmith.runtime.controller.Conditions;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.Result;
import io.kindsmith.runtime.controller.Statuses;
import io.kindsmith.runtime.controller.TerminalException;
import io.kindsmith.runtime.manager.Manager;
import java.util.Objects;

/** A whole database operator, but for its kind and the builders of its children. */
final class DatabaseReconciler {
    private final Informer<Database> databases;
    private final Informer<PartialObjectMetadata> allSecrets;
    private final Children<Secret> secrets;
    private final Children<Service> services;
    private final Children<StatefulSet> statefulSets;
    private final Children<PodDisruptionBudget> budgets;

    DatabaseReconciler(Manager manager) {
        // Only its own children are cached whole. Of others' Secrets it has the metadata.
        var own = manager.addInformerFactory("own", o -> o.labelSelector(Selector.parse(DatabaseChildren.LABEL)));
        databases = manager.informerFactory().informer(Database.TYPE);
        allSecrets =
                manager.informerFactory().informer(ResourceType.of(Secret.class).metadataOnly());
        secrets = Children.of(own.informer(ResourceType.of(Secret.class)), manager.name());
        services = Children.of(own.informer(ResourceType.of(Service.class)), manager.name());
        statefulSets = Children.of(own.informer(ResourceType.of(StatefulSet.class)), manager.name());
        budgets = Children.of(own.informer(ResourceType.of(PodDisruptionBudget.class)), manager.name());
        manager.add(Controller.of(databases)
                .owns(secrets.informer())
                .owns(services.informer())
                .owns(statefulSets.informer())
                .owns(budgets.informer())
                .watchesReference(allSecrets, db -> db.getSpec().tlsSecretName())
                .reconciler(this::reconcile)
                .whenFailed((db, e) -> report(db, db.getStatus().readyReplicas(), "Failed", e.getMessage()))
                .build());
    }

    private Result reconcile(Database db) {
        secrets.createIfAbsent(db, DatabaseChildren.password(db));
        services.apply(db, DatabaseChildren.service(db));
        StatefulSet pods = statefulSets.apply(db, DatabaseChildren.statefulSet(db, tlsVersion(db)));
        int wanted = db.getSpec().replicas();
        if (wanted > 1) {
            budgets.apply(db, DatabaseChildren.budget(db));
        } else {
            budgets.delete(db, db.getMetadata().getName());
        }
        int ready = Objects.requireNonNullElse(pods.getStatus().getReadyReplicas(), 0);
        report(db, ready, ready >= wanted ? "Available" : "Starting", ready + " of " + wanted + " are ready");
        return Result.done();
    }

    private String tlsVersion(Database db) {
        if (db.getSpec().tlsSecretName() == null) {
            return "none";
        }
        var key = new ObjectKey(db.getMetadata().getNamespace(), db.getSpec().tlsSecretName());
        var secret = allSecrets.get(key).orElseThrow(() -> new TerminalException("there is no Secret " + key.name()));
        return secret.getMetadata().getResourceVersion();
    }

    private void report(Database db, int ready, String reason, String message) {
        var condition = Conditions.of(db, "Ready", reason.equals("Available"), reason, message);
        db.setStatus(new Database.Status(ready, Conditions.set(db.getStatus().conditions(), condition)));
        Statuses.update(databases, db);
    }
}
