package io.kindsmith.benchmarks.child;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.kindsmith.benchmarks.api.Clientset;
import io.kindsmith.benchmarks.api.Informers;
import io.kindsmith.benchmarks.api.bench.v1.AppInformer;
import io.kindsmith.benchmarks.api.core.v1.PodInformer;
import io.kindsmith.runtime.cache.EventHandler;

/** Kindsmith's generated informer, on the model generated from the CRD. */
public final class KindsmithChild {
    private KindsmithChild() {}

    public static void main(String[] args) {
        Child child = new Child(args);
        KubernetesClient client = Fabric8Child.client(child.url);
        Informers informers = Informers.create(Clientset.create(client));
        EventHandler<HasMetadata> handler = new EventHandler<>() {
            @Override
            public void onAdd(HasMetadata object, boolean initialList) {
                child.added(object.getMetadata().getName(), object.getMetadata().getResourceVersion());
            }

            @Override
            public void onUpdate(HasMetadata old, HasMetadata object) {
                child.updated(
                        object.getMetadata().getName(),
                        old.getMetadata().getResourceVersion(),
                        object.getMetadata().getResourceVersion());
            }
        };
        if (child.pods) {
            PodInformer pods = informers.core().v1().pods();
            pods.addHandler(handler);
            informers.start();
            child.measure(pods::hasSynced, pods.lister()::list, client.getKubernetesSerialization()::asJson);
        } else {
            AppInformer apps = informers.bench().v1().apps();
            apps.addHandler(handler);
            informers.start();
            child.measure(apps::hasSynced, apps.lister()::list, client.getKubernetesSerialization()::asJson);
        }
    }
}
