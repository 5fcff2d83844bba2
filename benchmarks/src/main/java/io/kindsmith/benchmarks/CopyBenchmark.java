package io.kindsmith.benchmarks;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kindsmith.benchmarks.api.Clientset;
import io.kindsmith.benchmarks.api.DeepCopy;
import io.kindsmith.benchmarks.api.Informers;
import io.kindsmith.benchmarks.api.bench.v1.App;
import io.kindsmith.benchmarks.child.Fabric8Child;
import io.kindsmith.benchmarks.workload.Kind;
import io.kindsmith.benchmarks.workload.Recording;
import io.kindsmith.benchmarks.workload.ReplayServer;
import io.kindsmith.benchmarks.workload.Workload;
import io.kindsmith.runtime.cache.Lister;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Copies each of a thousand objects in turn. Each library copies objects that it has read itself. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class CopyBenchmark {
    private static final int OBJECTS = 1000;

    @Param("APP")
    public Kind kind = Kind.APP;

    @Param("true")
    public boolean ours;

    @Param("")
    public String recording = "";

    private List<? extends HasMetadata> objects = List.of();
    private UnaryOperator<HasMetadata> copier = UnaryOperator.identity();
    private int next;

    @Setup
    public void read() throws IOException {
        Workload workload = new Workload(new Recording(kind, Path.of(recording)), OBJECTS, 0, false);
        try (ReplayServer server = new ReplayServer(workload, false);
                KubernetesClient client = Fabric8Child.client(server.url())) {
            KubernetesSerialization json = client.getKubernetesSerialization();
            if (ours) {
                objects = cached(client);
                copier = kind == Kind.APP ? object -> ((App) object).deepCopy() : DeepCopy::of;
            } else {
                objects = kind == Kind.APP
                        ? client.resources(Fabric8Child.App.class)
                                .inAnyNamespace()
                                .list()
                                .getItems()
                        : client.pods().inAnyNamespace().list().getItems();
                copier = json::clone;
            }
            if (objects.size() != OBJECTS) {
                throw new IllegalStateException("Read " + objects.size() + " of " + OBJECTS + " objects");
            }
            for (HasMetadata object : objects) {
                if (!json.asJson(copier.apply(object)).equals(json.asJson(object))) {
                    throw new IllegalStateException(
                            "The copy of " + object.getMetadata().getName() + " differs");
                }
            }
        }
    }

    private List<? extends HasMetadata> cached(KubernetesClient client) {
        try (Informers informers = Informers.create(Clientset.create(client))) {
            Lister<? extends HasMetadata> lister = kind == Kind.APP
                    ? informers.bench().v1().apps().lister()
                    : informers.core().v1().pods().lister();
            informers.start();
            informers.waitForCacheSync(Duration.ofMinutes(2));
            return lister.list();
        }
    }

    @Benchmark
    public HasMetadata copy() {
        next = (next + 1) % OBJECTS;
        return copier.apply(objects.get(next));
    }
}
