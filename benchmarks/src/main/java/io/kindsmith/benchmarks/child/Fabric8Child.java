package io.kindsmith.benchmarks.child;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** fabric8's informer. */
public final class Fabric8Child {
    /** The custom resource in the form that fabric8's documentation and generator give it. */
    @Group("bench.example.com")
    @Version("v1")
    @SuppressWarnings("serial")
    public static final class App extends CustomResource<PeerModel.Spec, PeerModel.Status> implements Namespaced {}

    private Fabric8Child() {}

    public static void main(String[] args) {
        Child child = new Child(args);
        KubernetesClient client = client(child.url);
        if (child.pods) {
            run(child, client, client.pods().inAnyNamespace().runnableInformer(0));
        } else {
            run(child, client, client.resources(App.class).inAnyNamespace().runnableInformer(0));
        }
    }

    /** Returns a client with default settings that reads no kubeconfig. */
    public static KubernetesClient client(String url) {
        Config config = Config.empty();
        config.setMasterUrl(url);
        return new KubernetesClientBuilder().withConfig(config).build();
    }

    private static <T extends HasMetadata> void run(
            Child child, KubernetesClient client, SharedIndexInformer<T> informer) {
        informer.addEventHandler(new ResourceEventHandler<>() {
            @Override
            public void onAdd(T object) {
                child.added(object.getMetadata().getName(), object.getMetadata().getResourceVersion());
            }

            @Override
            public void onUpdate(T old, T object) {
                child.updated(
                        object.getMetadata().getName(),
                        old.getMetadata().getResourceVersion(),
                        object.getMetadata().getResourceVersion());
            }

            @Override
            public void onDelete(T object, boolean finalStateUnknown) {}
        });
        informer.run();
        child.measure(informer::hasSynced, informer.getStore()::list, client.getKubernetesSerialization()::asJson);
    }
}
