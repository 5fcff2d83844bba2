package io.kindsmith.runtime.controller;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.cache.InformerFactory;
import io.kindsmith.runtime.cache.InformerOptions;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.WriteOptions;
import io.kindsmith.runtime.internal.json.JsonTrees;
import io.kindsmith.testkit.KubernetesExtension;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Calls {@link Children} with no controller, so that a test decides what the cache shows and sees every request. */
@Timeout(180)
abstract class ChildrenTestBase {
    static final ResourceType<ConfigMap> CONFIG_MAPS = Rig.CONFIG_MAPS;
    static final ResourceType<Secret> SECRETS = ResourceType.of(Secret.class);
    static final ResourceType<ServiceAccount> OWNERS = ResourceType.of(ServiceAccount.class);
    static final WriteOptions SOMEBODY = WriteOptions.defaults().fieldManager("somebody");

    final KubernetesExtension cluster;
    /** The methods of the requests that {@link Children} has sent in the last call. */
    final List<String> sent = new ArrayList<>();

    ApiClient admin;
    HasMetadata owner;

    private final List<InformerFactory> factories = new ArrayList<>();
    private KubernetesClient observed;

    ChildrenTestBase(KubernetesExtension cluster) {
        this.cluster = cluster;
    }

    @BeforeEach
    void connect() {
        Thread test = Thread.currentThread();
        Interceptor recorder = new Interceptor() {
            @Override
            public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
                if (Thread.currentThread().equals(test)) {
                    sent.add(request.method());
                }
            }
        };
        observed = new KubernetesClientBuilder()
                .withConfig(cluster.config())
                .withKubernetesSerialization(cluster.client().getKubernetesSerialization())
                .withHttpClientBuilderConsumer(http -> http.addOrReplaceInterceptor("recorder", recorder))
                .build();
        admin = ApiClient.create(cluster.client());
        owner = newOwner("owner");
    }

    @AfterEach
    void disconnect() {
        factories.forEach(InformerFactory::close);
        observed.close();
    }

    HasMetadata newOwner(String name) {
        return admin.resource(OWNERS, cluster.namespace())
                .create(new ServiceAccountBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .endMetadata()
                        .build());
    }

    <C extends HasMetadata> Keeper<C> keeper(ResourceType<C> type) {
        return keeper(type, UnaryOperator.identity());
    }

    /** Each is a new start of the program, which remembers nothing. */
    <C extends HasMetadata> Keeper<C> keeper(ResourceType<C> type, UnaryOperator<InformerOptions> change) {
        InformerFactory factory = InformerFactory.create(
                ApiClient.create(observed),
                change.apply(InformerOptions.defaults().namespaces(cluster.namespace())));
        factories.add(factory);
        return new Keeper<>(factory, type);
    }

    /** Checks that a restart finds nothing to do, and asks the server nothing. */
    <C extends HasMetadata> void assertInStep(ResourceType<C> type, C wanted) {
        keeper(type).apply(wanted);
        assertThat(sent).isEmpty();
    }

    <C extends HasMetadata> C parse(ResourceType<C> type, String json) {
        Map<String, Object> tree = Trees.map(JsonTrees.parse(json));
        tree.putAll(Map.of("apiVersion", type.apiVersion(), "kind", type.kind()));
        return cluster.client().getKubernetesSerialization().convertValue(tree, type.javaType());
    }

    static ConfigMap configMap(String name, String value) {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withName(name)
                .addToLabels("ours", "yes")
                .endMetadata()
                .addToData("key", value)
                .build();
    }

    /** Returns {@code child} as a program without {@link Children} would send it. */
    <C extends HasMetadata> C owned(C child) {
        child.getMetadata().setNamespace(cluster.namespace());
        return OwnerReferences.setController(child, owner);
    }

    final class Keeper<C extends HasMetadata> {
        final Informer<C> informer;
        final Children<C> children;
        /** Somebody else's client. */
        final ResourceClient<C> client;

        private final InformerFactory factory;

        private Keeper(InformerFactory factory, ResourceType<C> type) {
            this.factory = factory;
            informer = factory.informer(type);
            children = Children.of(informer, "operator");
            client = admin.resource(type, cluster.namespace());
            factory.start();
            factory.waitForCacheSync(Duration.ofMinutes(1)).orElseThrow();
        }

        C apply(C wanted) {
            catchUp(wanted.getMetadata().getName());
            return children.apply(owner, wanted);
        }

        /** Waits until the cache is right about these objects, and forgets the requests so far. */
        void catchUp(String... names) {
            CacheView<C> view = new CacheView<>(informer);
            for (String name : names) {
                ObjectKey key = new ObjectKey(client.namespace(), name);
                var version = view.selectedOnServer(key).map(found -> ResourceVersions.of(found.metadata()));
                Rig.until(() -> informer.get(key).map(ResourceVersions::of).equals(version));
            }
            sent.clear();
        }

        /** From now on the cache shows what it does now. */
        void freeze(String... names) {
            catchUp(names);
            factory.close();
        }

        C edit(String name, String patch) {
            return client.patch(name, patch.startsWith("[") ? Patch.json(patch) : Patch.merge(patch), SOMEBODY);
        }
    }
}
