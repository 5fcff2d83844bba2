package io.kindsmith.benchmarks.child;

import io.kubernetes.client.common.KubernetesListObject;
import io.kubernetes.client.common.KubernetesObject;
import io.kubernetes.client.informer.ResourceEventHandler;
import io.kubernetes.client.informer.SharedIndexInformer;
import io.kubernetes.client.informer.SharedInformerFactory;
import io.kubernetes.client.openapi.ApiClient;
import io.kubernetes.client.openapi.JSON;
import io.kubernetes.client.openapi.apis.CoreV1Api;
import io.kubernetes.client.openapi.apis.CustomObjectsApi;
import io.kubernetes.client.openapi.models.V1ListMeta;
import io.kubernetes.client.openapi.models.V1ObjectMeta;
import io.kubernetes.client.openapi.models.V1Pod;
import io.kubernetes.client.openapi.models.V1PodList;
import io.kubernetes.client.util.CallGenerator;
import io.kubernetes.client.util.ClientBuilder;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.NullUnmarked;

/** client-java's informer. It is built on a {@link CallGenerator}, which reads a list straight into its class. */
public final class ClientJavaChild {
    private ClientJavaChild() {}

    public static void main(String[] args) {
        Child child = new Child(args);
        // The factory refuses a client that has a read timeout.
        ApiClient client = new ClientBuilder()
                .setBasePath(child.url)
                .setReadTimeout(Duration.ZERO)
                .build();
        SharedInformerFactory factory = new SharedInformerFactory(client);
        if (child.pods) {
            CallGenerator calls = call -> new CoreV1Api(client)
                    .listPodForAllNamespaces()
                    .resourceVersion(call.resourceVersion)
                    .timeoutSeconds(call.timeoutSeconds)
                    .watch(call.watch)
                    .buildCall(null);
            run(child, factory, factory.sharedIndexInformerFor(calls, V1Pod.class, V1PodList.class));
        } else {
            CallGenerator calls = call -> new CustomObjectsApi(client)
                    .listClusterCustomObject("bench.example.com", "v1", "apps")
                    .resourceVersion(call.resourceVersion)
                    .timeoutSeconds(call.timeoutSeconds)
                    .watch(call.watch)
                    .buildCall(null);
            run(child, factory, factory.sharedIndexInformerFor(calls, App.class, AppList.class));
        }
    }

    private static <T extends KubernetesObject> void run(
            Child child, SharedInformerFactory factory, SharedIndexInformer<T> informer) {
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
        factory.startAllRegisteredInformers();
        child.measure(informer::hasSynced, informer.getIndexer()::list, JSON::serialize);
    }

    @NullUnmarked
    static final class App implements KubernetesObject {
        String apiVersion;
        String kind;
        V1ObjectMeta metadata;
        PeerModel.Spec spec;
        PeerModel.Status status;

        @Override
        public String getApiVersion() {
            return apiVersion;
        }

        @Override
        public String getKind() {
            return kind;
        }

        @Override
        public V1ObjectMeta getMetadata() {
            return metadata;
        }
    }

    @NullUnmarked
    static final class AppList implements KubernetesListObject {
        String apiVersion;
        String kind;
        V1ListMeta metadata;
        List<App> items;

        @Override
        public String getApiVersion() {
            return apiVersion;
        }

        @Override
        public String getKind() {
            return kind;
        }

        @Override
        public V1ListMeta getMetadata() {
            return metadata;
        }

        @Override
        public List<App> getItems() {
            return items;
        }
    }
}
