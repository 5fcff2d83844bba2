package io.kindsmith.example.podwatcher;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.kindsmith.example.Clientset;
import io.kindsmith.example.Informers;
import io.kindsmith.runtime.cache.EventHandler;
import io.kindsmith.runtime.client.ObjectKey;
import java.time.Duration;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Logs each Pod that is added or updated, with its {@code example.com/owner} annotation and its {@code app} label. */
public final class PodWatcher implements EventHandler<Pod> {
    private final Consumer<String> log;

    PodWatcher(Consumer<String> log) {
        this.log = log;
    }

    /** Watches the cluster that kubectl would use, until the process is stopped. */
    public static void main(String[] args) throws InterruptedException {
        try (KubernetesClient client = new KubernetesClientBuilder().build();
                Informers informers = Informers.create(Clientset.create(client))) {
            informers.core().v1().pods().addHandler(new PodWatcher(LoggerFactory.getLogger(PodWatcher.class)::info));
            informers.start();
            informers.waitForCacheSync(Duration.ofMinutes(1)).orElseThrow();
            Thread.currentThread().join();
        }
    }

    @Override
    public void onAdd(Pod pod, boolean initialList) {
        log.accept("Added " + describe(pod));
    }

    @Override
    public void onUpdate(Pod oldPod, Pod newPod) {
        log.accept("Updated " + describe(newPod));
    }

    private static String describe(Pod pod) {
        String owner = pod.getMetadata().getAnnotations().getOrDefault("example.com/owner", "none");
        String app = pod.getMetadata().getLabels().getOrDefault("app", "none");
        return ObjectKey.of(pod) + ": owner=" + owner + " app=" + app;
    }
}
