package io.kindsmith.example.network;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.kindsmith.example.Clientset;
import io.kindsmith.example.Informers;
import io.kindsmith.example.sdn.v1.Network;
import io.kindsmith.example.sdn.v1.NetworkInformer;
import io.kindsmith.example.sdn.v1.NetworkLister;
import io.kindsmith.runtime.cache.EventHandler;
import io.kindsmith.runtime.cache.Registration;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.workqueue.WorkQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A controller in client-go's style, with every part in view. The {@code Network} class is generated from a CRD. */
public final class NetworkController {
    private static final Logger log = LoggerFactory.getLogger(NetworkController.class);

    private final WorkQueue<String> queue = WorkQueue.create();
    private final NetworkLister networks;
    private final Registration registration;
    private final Backend backend;

    NetworkController(NetworkInformer informer, Backend backend) {
        this.networks = informer.lister();
        this.backend = backend;
        this.registration = informer.addHandler(new EventHandler<Network>() {
            @Override
            public void onAdd(Network network, boolean initialList) {
                enqueue(network);
            }

            @Override
            public void onUpdate(Network oldNetwork, Network newNetwork) {
                // A resync delivers the same version again.
                String version = newNetwork.getMetadata().getResourceVersion();
                if (!version.equals(oldNetwork.getMetadata().getResourceVersion())) {
                    enqueue(newNetwork);
                }
            }

            @Override
            public void onDelete(Network network, boolean tombstone) {
                enqueue(network);
            }
        });
    }

    /** Runs on the cluster that kubectl would use, with a backend that only logs, until the process is stopped. */
    public static void main(String[] args) throws InterruptedException {
        try (KubernetesClient client = new KubernetesClientBuilder().build();
                Informers informers = Informers.create(Clientset.create(client))) {
            Backend backend = (key, spec) -> log.info("Network {}: {}", key, spec.isPresent() ? spec.get() : "removed");
            NetworkController controller =
                    new NetworkController(informers.sdn().v1().networks(), backend);
            informers.start();
            controller.run(2);
        }
    }

    /** Waits for the cache, then runs the workers until {@link #stop()}. */
    void run(int workers) throws InterruptedException {
        try (queue) {
            if (!registration.waitForSync(Duration.ofMinutes(2))) {
                throw new IllegalStateException("The cache of networks did not sync");
            }
            List<Thread> threads = new ArrayList<>();
            for (int i = 1; i <= workers; i++) {
                threads.add(new Thread(this::work, "network-worker-" + i));
            }
            threads.forEach(Thread::start);
            for (Thread thread : threads) {
                thread.join();
            }
        }
    }

    void stop() {
        queue.shutdown();
    }

    private void enqueue(Network network) {
        queue.add(ObjectKey.of(network).toString()); // namespace/name
    }

    private void work() {
        try {
            for (Optional<String> key = queue.get(); key.isPresent(); key = queue.get()) {
                process(key.get());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void process(String key) {
        try {
            ObjectKey parts = ObjectKey.parse(key);
            Optional<Network> network = networks.namespace(parts.namespace()).get(parts.name());
            backend.sync(key, network.map(Network::getSpec));
            queue.forget(key);
        } catch (RuntimeException e) {
            log.warn("Syncing {} failed, and will be retried", key, e);
            queue.addRateLimited(key);
        } finally {
            queue.done(key);
        }
    }
}
