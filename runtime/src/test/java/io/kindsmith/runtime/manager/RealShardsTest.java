package io.kindsmith.runtime.manager;

import static io.kindsmith.runtime.manager.Replica.CONFIG_MAPS;
import static io.kindsmith.runtime.manager.ShardProgram.WIDGETS;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.kindsmith.runtime.cache.EventHandler;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.cache.InformerFactory;
import io.kindsmith.runtime.cache.InformerOptions;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.controller.Background;
import io.kindsmith.runtime.controller.Widget;
import io.kindsmith.runtime.time.Clock;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Three shards on a real API server. The one that is killed has a JVM of its own. */
@Timeout(900)
class RealShardsTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes =
            KubernetesExtension.real().crdsFromResource("controller/widget-crd.yaml");

    private static final int OBJECTS = 1500;
    private static final List<String> SHARDS = List.of("a", "b", "c");

    /** Real time that can skip ahead, so that a long Lease need not be waited out. */
    private static final class SkippingClock implements Clock {
        volatile long skipped;

        @Override
        public long nanoTime() {
            return Clock.system().nanoTime() + skipped;
        }

        @Override
        public Instant now() {
            return Clock.system().now().plusNanos(skipped);
        }

        @Override
        public void awaitUntil(Lock lock, Condition condition, long deadline) throws InterruptedException {
            Clock.system().awaitUntil(lock, condition, deadline - skipped);
        }
    }

    @TempDir
    Path directory;

    /** Each Widget's shard. */
    private final Map<String, String> labels = new ConcurrentHashMap<>();

    private final Queue<String> createdFor = new ConcurrentLinkedQueue<>();
    private final Queue<String> deletedFor = new ConcurrentLinkedQueue<>();
    private final List<ShardProgram> programs = new ArrayList<>();
    private final List<CompletableFuture<Integer>> statuses = new ArrayList<>();
    private ResourceClient<Widget> widgets;
    private InformerFactory observer;
    private Informer<ConfigMap> children;
    private Process process;

    @AfterEach
    void end() {
        if (process != null) {
            process.destroyForcibly();
        }
        programs.forEach(program -> program.manager.close());
        observer.close();
    }

    @Test
    void noChildIsDuplicatedOrLostThroughAKillAndMoves() throws Exception {
        observeChildren();
        process = startProcess("b");
        ShardProgram a = start("a", ManagerOptions.defaults());
        ShardProgram c = start("c", ManagerOptions.defaults());

        forEach(names(i -> i < OBJECTS / 2), this::create);
        until(() -> !process.isAlive() || writtenBy("b") >= 50);
        assertThat(process.isAlive())
                .as(Files.readString(directory.resolve("log")))
                .isTrue();
        process.destroyForcibly().waitFor();
        forEach(names(i -> i >= OBJECTS / 2), this::create);
        awaitChildren(shard -> !shard.equals("b"));
        assertThat(writtenBy("b")).isLessThanOrEqualTo(OBJECTS / 6);

        // Into the dead shard and out of it, and between the living.
        List<String> moved = names(i -> i % 7 == 0);
        forEach(moved, this::moveToNextShard);
        ShardProgram b = replace("b");
        awaitChildren(shard -> true);
        forEach(names(i -> i % 14 == 0), this::moveToNextShard);
        awaitChildren(shard -> true);

        Map<String, ShardProgram> byShard = Map.of("a", a, "b", b, "c", c);
        byShard.forEach((shard, program) -> until(() -> cached(program).equals(namesIn(shard, names(i -> true)))));
        assertThat(widgets.list().items())
                .hasSize(OBJECTS)
                .allMatch(widget -> widget.getMetadata().getFinalizers().size() == 1);
        assertThat(kubernetes.client().leases().list().getItems()).hasSize(3);
        assertThat(deletedFor).isEmpty();

        List<String> deleted = moved.subList(0, 60);
        forEach(deleted, widgets::delete);
        until(() -> programs.stream().mapToInt(program -> program.gone.size()).sum() >= deleted.size());
        programs.forEach(program -> program.manager.close());
        assertThat(statuses).map(CompletableFuture::join).containsOnly(0);
        byShard.forEach((shard, program) -> {
            assertThat(program.cleanedUp).hasSameElementsAs(namesIn(shard, deleted));
            assertThat(program.gone).hasSameElementsAs(namesIn(shard, deleted));
        });

        List<String> left = names(i -> !deleted.contains(name(i)));
        List<ConfigMap> stored = kubernetes.client().configMaps().list().getItems();
        assertThat(count(stored.stream().map(RealShardsTest::owner))).isEqualTo(childrenOf(left));
        until(() -> count(deletedFor.stream()).equals(childrenOf(deleted)));
        assertThat(count(createdFor.stream())).isEqualTo(childrenOf(names(i -> true)));
    }

    private void observeChildren() {
        ApiClient api = ApiClient.create(kubernetes.client());
        widgets = api.resource(WIDGETS, kubernetes.namespace());
        observer = InformerFactory.create(
                api,
                InformerOptions.defaults().namespaces(kubernetes.namespace()).mutationDetector(false));
        children = observer.informer(CONFIG_MAPS);
        children.addHandler(new EventHandler<ConfigMap>() {
            @Override
            public void onAdd(ConfigMap child, boolean initialList) {
                createdFor.add(owner(child));
            }

            @Override
            public void onDelete(ConfigMap child, boolean tombstone) {
                deletedFor.add(owner(child));
            }
        });
        observer.start();
        observer.waitForCacheSync(Duration.ofMinutes(2)).orElseThrow();
    }

    private static List<String> flags(String shard) {
        return List.of(
                "--kubeconfig=" + kubernetes.kubeconfig(),
                "--namespace=" + kubernetes.namespace(),
                "--health-port=0",
                "--workers=4",
                "--leader-elect",
                "--leader-elect-lease-duration=10m",
                "--leader-elect-renew-deadline=5m",
                "--leader-elect-retry-period=500ms",
                "--leader-elect-resource-namespace=" + kubernetes.namespace(),
                "--label-selector=example.com/shard=" + shard,
                "--shard=" + shard);
    }

    private Process startProcess(String shard) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                ShardProgram.class.getName()));
        command.addAll(flags(shard));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile())
                .start();
    }

    private ShardProgram start(String shard, ManagerOptions options) {
        ShardProgram program = new ShardProgram();
        Launcher launcher =
                program.launcher().options(options.informers(informers -> informers.mutationDetector(false)));
        CompletableFuture<Integer> status =
                Background.call(() -> launcher.run(flags(shard).toArray(String[]::new)));
        until(() -> program.manager != null || status.isDone());
        assertThat(status).isNotDone();
        programs.add(program);
        statuses.add(status);
        return program;
    }

    /** The replacement stands by until the dead replica's Lease has run out. */
    private ShardProgram replace(String shard) {
        SkippingClock clock = new SkippingClock();
        CompletableFuture<String> leader = new CompletableFuture<>();
        LeaderElectionOptions election =
                LeaderElectionOptions.defaults().identity("replacement").onNewLeader(leader::complete);
        ShardProgram program =
                start(shard, ManagerOptions.defaults().clock(clock).leaderElection(election));
        until(leader::isDone);
        assertThat(leader.join()).isNotEqualTo("replacement");
        assertThat(program.manager.isLeading()).isFalse();
        clock.skipped = Duration.ofMinutes(11).toNanos();
        until(program.manager::isLeading);
        return program;
    }

    private void create(String name) {
        labels.put(name, SHARDS.get(Integer.parseInt(name.substring(1)) % 3));
        Widget widget = new Widget();
        widget.setMetadata(new ObjectMetaBuilder()
                .withName(name)
                .addToLabels("example.com/shard", labels.get(name))
                .build());
        widgets.create(widget);
    }

    private void moveToNextShard(String name) {
        String next = labels.compute(name, (key, shard) -> SHARDS.get((SHARDS.indexOf(shard) + 1) % 3));
        widgets.patch(name, Patch.merge(Map.of("metadata", Map.of("labels", Map.of("example.com/shard", next)))));
    }

    private String writerOf(String name) {
        return children.get(new ObjectKey(kubernetes.namespace(), name))
                .map(child -> child.getData().get("shard"))
                .orElse("");
    }

    private long writtenBy(String shard) {
        return labels.keySet().stream()
                .map(this::writerOf)
                .filter(shard::equals)
                .count();
    }

    /** Waits until each Widget of these shards has its children, last written by its own shard. */
    private void awaitChildren(Predicate<String> shards) {
        until(() -> {
            Map<String, Long> created = count(createdFor.stream());
            return labels.keySet().stream()
                    .filter(name -> shards.test(labels.get(name)))
                    .allMatch(name -> writerOf(name).equals(labels.get(name))
                            && created.getOrDefault(name, 0L) >= childCount(name));
        });
    }

    private static List<String> cached(ShardProgram program) {
        return program.manager.informerFactory().informer(WIDGETS).list().stream()
                .map(widget -> widget.getMetadata().getName())
                .sorted()
                .toList();
    }

    private List<String> namesIn(String shard, List<String> names) {
        return names.stream().filter(name -> labels.get(name).equals(shard)).toList();
    }

    private static String name(int index) {
        return "w" + (10_002 + index);
    }

    private static List<String> names(IntPredicate which) {
        return IntStream.range(0, OBJECTS)
                .filter(which)
                .mapToObj(RealShardsTest::name)
                .toList();
    }

    private static long childCount(String name) {
        return ShardProgram.hasSecondChild(name) ? 2 : 1;
    }

    private static Map<String, Long> childrenOf(List<String> names) {
        return count(names.stream().flatMap(name -> Stream.generate(() -> name).limit(childCount(name))));
    }

    private static Map<String, Long> count(Stream<String> names) {
        return names.collect(groupingBy(name -> name, counting()));
    }

    private static String owner(ConfigMap child) {
        return child.getMetadata().getOwnerReferences().get(0).getName();
    }

    private static void forEach(List<String> names, Consumer<String> request) {
        Queue<String> rest = new ConcurrentLinkedQueue<>(names);
        Runnable sender = () ->
                Stream.generate(rest::poll).takeWhile(name -> name != null).forEach(request);
        Stream.generate(() -> Background.run(sender)).limit(4).toList().forEach(CompletableFuture::join);
    }

    private static void until(Callable<Boolean> condition) {
        await().pollDelay(Duration.ZERO).atMost(Duration.ofMinutes(5)).until(condition);
    }
}
