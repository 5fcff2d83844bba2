package manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.*;
import com.acme.appcontroller.v1alpha1.*;
import com.acme.apps.v1.*;
import com.acme.certmanager.v1.*;
import com.acme.core.v1.*;
import com.acme.dairy.v1beta1.*;
import com.acme.types.*;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.PartialObjectMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.*;
import io.kindsmith.runtime.cache.*;
import io.kindsmith.runtime.client.*;
import io.kindsmith.runtime.controller.*;
import io.kindsmith.runtime.copy.*;
import io.kindsmith.runtime.manager.*;
import io.kindsmith.runtime.workqueue.*;
import io.kindsmith.testkit.*;
import io.kindsmith.validation.*;
import io.kindsmith.webhook.*;
import java.nio.file.*;
import java.time.*;
import java.util.*;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.Logger;

/** What the manual's samples take for granted. Each is compiled with these imports, in a subclass of this class. */
class Context {
    KubernetesClient kubernetesClient;
    KubernetesExtension kubernetes;
    Clientset clientset;
    Informers informers;
    InformerOptions options;
    Manager manager;
    WorkQueue<ObjectKey> queue;
    Logger log;

    AppServiceClient apps;
    PodInformer pods;
    DeploymentInformer deployments;
    Informer<Bucket> buckets;

    AppService app;
    AppService cached;
    AppService wanted;
    Deployment deployment;
    PrivateKey key;
    String uid;
    Storage storage;

    void sync(String key) {}

    Deployment deploymentFor(AppService app) {
        return deployment;
    }

    interface Bucket extends HasMetadata {
        BucketStatus getStatus();

        void setStatus(BucketStatus status);
    }

    record BucketStatus(List<io.fabric8.kubernetes.api.model.Condition> conditions) {}

    interface Storage {
        void ensure(Bucket bucket);

        void remove(Bucket bucket);
    }

    static class Main {
        static void setUp(Manager manager) {}
    }

    record Payload(String text) {}

    record Schedule(ZoneId zone, List<String> windows) {}
}
