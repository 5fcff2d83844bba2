package io.kindsmith.benchmarks;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.kindsmith.runtime.cache.EventHandler;
import io.kindsmith.runtime.cache.InformerFactory;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.testkit.ControlPlane;
import io.kindsmith.testkit.ControlPlaneOptions;
import io.kindsmith.testkit.Crds;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** A real control plane with AppServices. It changes them, and observes what a controller does about it. */
final class AppServiceCluster implements AutoCloseable {
    private static final ResourceType<GenericKubernetesResource> APPS = ResourceType.builder(
                    GenericKubernetesResource.class)
            .apiVersion("appcontroller.k8s.io/v1alpha1")
            .kind("AppService")
            .plural("appservices")
            .namespaced(true)
            .build();
    private static final int WRITERS = 8;
    private static final int FIRST_REPLICAS = 1;
    private static final int SCALED_REPLICAS = 2;

    private final ControlPlane plane =
            ControlPlane.start(ControlPlaneOptions.defaults().apiServerFlags("--enable-priority-and-fairness=false"));
    private final ApiClient api = ApiClient.create(plane.client());
    private final ResourceClient<GenericKubernetesResource> apps = api.resource(APPS, "default");
    private final InformerFactory informers = InformerFactory.create(api);
    private final ExecutorService writers = Executors.newFixedThreadPool(WRITERS);

    // All by the name of the AppService, which is that of its Deployment too.
    private final Set<String> withStatus = ConcurrentHashMap.newKeySet();
    private final Set<String> withDeployment = ConcurrentHashMap.newKeySet();
    private final Map<String, Long> scaleSent = new ConcurrentHashMap<>();
    private final Map<String, Double> scaleMillis = new ConcurrentHashMap<>();

    ControlPlane plane() {
        return plane;
    }

    /** Installs the CRDs, and creates AppServices of one replica. */
    void fill(Path crds, int objects) throws InterruptedException {
        plane.installCrds(Crds.fromPath(crds));
        write(objects, Duration.ZERO, i -> apps.create(appService(name(i))));
        observe(APPS, app -> {
            if (app.get("status", "availableReplicas") != null) {
                withStatus.add(app.getMetadata().getName());
            }
        });
        observe(ResourceType.of(Deployment.class), this::seen);
        informers.start();
        informers.waitForCacheSync(Duration.ofMinutes(2)).orElseThrow();
    }

    /** Returns whether this many AppServices have a status and an owned Deployment. */
    boolean isInStep(int objects) {
        return withStatus.size() == objects && withDeployment.size() == objects;
    }

    /** Asks for one more replica in each of the first AppServices, one in each interval. */
    void scale(int objects, Duration interval) throws InterruptedException {
        write(objects, interval, i -> {
            scaleSent.put(name(i), System.nanoTime());
            apps.patch(name(i), Patch.merge(Map.of("spec", Map.of("replicas", SCALED_REPLICAS))));
        });
    }

    /** Returns the time from each request of {@link #scale} to its Deployment's event, for those that have come. */
    List<Double> scaleMillis() {
        return List.copyOf(scaleMillis.values());
    }

    /** Returns the server's counts of the writes so far, this object's own included. */
    WriteCounts writes() {
        return WriteCounts.parse(plane.client().raw("/metrics"));
    }

    private void seen(Deployment deployment) {
        String name = deployment.getMetadata().getName();
        int replicas = deployment.getSpec().getReplicas();
        Long sent = scaleSent.get(name);
        if (replicas == SCALED_REPLICAS && sent != null) {
            scaleMillis.putIfAbsent(name, (System.nanoTime() - sent) / 1e6);
        } else if (replicas == FIRST_REPLICAS
                && deployment.getMetadata().getOwnerReferences().stream()
                        .anyMatch(owner -> owner.getName().equals(name))) {
            withDeployment.add(name);
        }
    }

    private <T extends HasMetadata> void observe(ResourceType<T> type, Consumer<T> observer) {
        informers.informer(type).addHandler(new EventHandler<T>() {
            @Override
            public void onAdd(T object, boolean initialList) {
                observer.accept(object);
            }

            @Override
            public void onUpdate(T oldObject, T newObject) {
                observer.accept(newObject);
            }
        });
    }

    /** A slow answer does not hold back the next write. */
    private void write(int count, Duration interval, IntConsumer write) throws InterruptedException {
        List<CompletableFuture<Void>> pending = new ArrayList<>();
        long start = System.nanoTime();
        for (int i = 0; i < count; i++) {
            int index = i;
            TimeUnit.NANOSECONDS.sleep(start + i * interval.toNanos() - System.nanoTime());
            pending.add(CompletableFuture.runAsync(() -> write.accept(index), writers));
        }
        pending.forEach(CompletableFuture::join);
    }

    private static String name(int index) {
        return "app-" + index;
    }

    private static GenericKubernetesResource appService(String name) {
        return new GenericKubernetesResourceBuilder()
                .withNewMetadata()
                .withName(name)
                .endMetadata()
                .addToAdditionalProperties("spec", Map.of("deploymentName", name, "replicas", FIRST_REPLICAS))
                .build();
    }

    @Override
    public void close() {
        try (plane;
                informers) {
            writers.shutdownNow();
        }
    }
}
