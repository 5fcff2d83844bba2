package io.kindsmith.runtime.manager;

import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.Reconciler;
import io.kindsmith.runtime.controller.Result;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;

/** A manager with one controller, for ConfigMaps, and health checks on a free loopback port. */
final class Replica implements AutoCloseable {
    static final ResourceType<ConfigMap> CONFIG_MAPS = ResourceType.of(ConfigMap.class);

    record Answer(int status, String text) {}

    final Manager manager;
    final List<String> reconciled = new CopyOnWriteArrayList<>();
    volatile Reconciler<ConfigMap> reconciler = map -> Result.done();

    Replica(KubernetesExtension kubernetes, ManagerOptions options) {
        this(kubernetes.client(), kubernetes.namespace(), options);
    }

    Replica(KubernetesClient client, String namespace, ManagerOptions options) {
        manager = Manager.create(
                "tester",
                client,
                options.namespaces(namespace)
                        .informers(informers ->
                                informers.idleTimeout(Duration.ofDays(1)).mutationDetector(false))
                        .healthAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)));
        manager.add(Controller.of(manager.informerFactory().informer(CONFIG_MAPS))
                .reconciler(map -> {
                    reconciled.add(map.getMetadata().getName());
                    return reconciler.reconcile(map);
                })
                .build());
    }

    static void until(Callable<Boolean> condition) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofMinutes(1))
                .until(condition);
    }

    static void createConfigMap(KubernetesExtension kubernetes, String name) {
        kubernetes
                .client()
                .resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .endMetadata()
                        .build())
                .create();
    }

    Answer get(String path) throws IOException {
        InetSocketAddress address = manager.healthAddress().orElseThrow();
        URI url = URI.create("http://" + address.getAddress().getHostAddress() + ":" + address.getPort() + path);
        HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
        int status = connection.getResponseCode();
        try (var body = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
            return new Answer(status, new String(body.readAllBytes(), StandardCharsets.UTF_8));
        } finally {
            connection.disconnect();
        }
    }

    @Override
    public void close() {
        manager.close();
    }
}
