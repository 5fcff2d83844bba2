package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.kindsmith.runtime.client.DecodeException;
import io.kindsmith.runtime.client.ExpiredException;
import io.kindsmith.runtime.client.ListOptions;
import io.kindsmith.runtime.client.NotFoundException;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.metrics.FakeMetrics;
import io.kindsmith.testkit.KubernetesExtension;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Makes random writes while breaking watches, and compares the server, the cache, an index and each handler's replay
 * after every round: a later relist would hide a lost event. The seed fixes the writes and faults, but not the timing.
 * A second test does the same to a controller, whose objects also stop and start fitting their class.
 *
 * <p>With {@code -Dkindsmith.testkit.server=real} it runs on a real API server, which it also kills and restarts.
 */
class ChaosTest extends ProxiedTest {
    private static final long SEED = Long.getLong("chaos.seed", 1);
    private static final int WRITES = Integer.getInteger("chaos.writes", 20_000);
    private static final int ROUND = 500;
    private static final Duration IDLE = Duration.ofMinutes(5);
    private static final Selector VISIBLE = Selector.parse("hidden!=true");
    private static final Index<Widget, Integer> BY_DIGIT = Index.of("digit", widget -> widget.getSpec().size % 10);

    @RegisterExtension
    static KubernetesExtension kubernetes = KubernetesExtension.create().crds(Widget.class);

    private final Random random = new Random(SEED);
    private final Map<ObjectKey, Widget> existing = new HashMap<>();
    private final List<Replay> replays = new ArrayList<>(List.of(replay));
    private int written;
    private Runnable oneWrite = this::changeAnyWidget;

    @Override
    KubernetesExtension kubernetes() {
        return kubernetes;
    }

    @Test
    void theCacheAndEveryHandlerEndEqualToTheServer() {
        namespaces.add(kubernetes.cluster().createNamespace());
        FakeMetrics metrics = new FakeMetrics();
        options = options.idleTimeout(IDLE)
                .metrics(metrics)
                .resyncPeriod(Duration.ofMinutes(10))
                .labelSelector(VISIBLE)
                .pageSize(20);
        start();
        informer.addIndex(BY_DIGIT);
        for (int round = 0; written < WRITES; round++) {
            if (round % 5 == 1) {
                replays.add(new Replay());
                informer.addHandler(replays.get(replays.size() - 1));
            }
            if (round % 8 == 2) {
                loseHistory();
            }
            while (written < (round + 1) * ROUND) {
                write(20 + random.nextInt(100));
                breakWatches();
            }
            expectAgreement();
        }

        long expired = errors.stream()
                .filter(error -> error.getCause() instanceof ExpiredException)
                .count();
        long events = metrics.names().stream()
                .filter(name -> name.startsWith("informer_watch_events_total"))
                .mapToLong(metrics::count)
                .sum();
        System.out.printf(
                "Chaos seed %d: %d writes, %d watch events, %d failures reported, %d expired watches, %d tombstones%n",
                SEED, written, events, errors.size(), expired, replay.tombstones());
        assertThat(events).as("events that came by a watch").isGreaterThan(WRITES / 10);
        assertThat(expired).as("expired watches").isPositive();
        assertThat(replay.tombstones()).as("deletes that only a relist found").isPositive();
        assertThat(errors)
                .extracting(InformerException::reason)
                .isSubsetOf(InformerException.Reason.LIST, InformerException.Reason.WATCH);
    }

    @Test
    void aControllerStrandsDuplicatesAndWronglyDeletesNothing() {
        oneWrite = this::changeBreakOrDeleteAWidget;
        // Only a wait of under a minute is skipped, so a request times out only if its connection is silent.
        config.setRequestTimeout(120_000);
        options = options.idleTimeout(IDLE).pageSize(20);
        createFactory();
        ChaosController chaos = new ChaosController(factory, kubernetes.namespace());
        factory.start();
        try {
            chaos.controller.start();
            for (int round = 0; written < WRITES / 20; round++) {
                if (round % 4 == 2) {
                    loseHistory();
                }
                for (int end = written + 150; written < end; ) {
                    write(10 + random.nextInt(40));
                    breakWatches();
                }
                eventually(() -> {
                    clock.advance(Duration.ofSeconds(5));
                    chaos.assertSettled(direct);
                });
            }
        } finally {
            chaos.controller.shutdownNow();
            chaos.controller.close();
        }
        assertThat(chaos.unreadableCleanUps)
                .as("clean-ups from a last good copy")
                .hasPositiveValue();
        assertThat(errors).as("expired watches").anyMatch(error -> error.getCause() instanceof ExpiredException);
    }

    private void write(int count) {
        for (int i = 0; i < count; i++) {
            oneWrite.run();
            written++;
            clock.advance(Duration.ofSeconds(1));
        }
    }

    private void changeAnyWidget() {
        ObjectKey key = new ObjectKey(namespaces.get(random.nextInt(2)), "w" + random.nextInt(60));
        int choice = random.nextInt(10);
        Widget old = existing.remove(key);
        if (old != null && choice == 0) {
            direct.resource(Widget.TYPE, key.namespace()).delete(key.name());
        } else {
            Widget next = old != null ? old : Widget.of(key.namespace(), key.name(), 0);
            next.getMetadata().setLabels(Map.of("hidden", String.valueOf(choice == 9)));
            next.getSpec().size = written;
            next.getSpec().note = "é日本\uD83D\uDE00".repeat(choice);
            existing.put(key, store(next, old == null));
        }
    }

    private void changeBreakOrDeleteAWidget() {
        String name = "w" + random.nextInt(30);
        int choice = random.nextInt(10);
        try {
            if (choice < 2) {
                widgets.delete(name);
            } else {
                resize(name, choice < 5 ? "not a number" : written);
            }
        } catch (NotFoundException e) {
            create(name);
        } catch (DecodeException e) {
            assertThat(e.field()).isEqualTo("spec.size");
        }
    }

    private Widget store(Widget widget, boolean isNew) {
        if (!kubernetes.isReal()) {
            // Watches see the same event, and it takes a fraction of the time.
            return kubernetes.embeddedServer().seed(widget);
        }
        ResourceClient<Widget> client = direct.resource(Widget.TYPE);
        return isNew ? client.create(widget) : client.update(widget);
    }

    private void breakWatches() {
        int choice = random.nextInt(kubernetes.isReal() ? 4 : 9);
        switch (choice) {
            case 0 -> proxy.drop();
            case 1 -> proxy.split(random.nextLong());
            case 2 -> {
                proxy.partition();
                write(random.nextInt(30));
                proxy.heal();
            }
            case 3 -> {
                proxy.silence();
                write(random.nextInt(30));
                clock.advance(IDLE);
            }
            case 4 -> kubernetes.embeddedServer().watches().split(20 + random.nextInt(100));
            case 5 -> kubernetes.embeddedServer().watches().end();
            case 6 -> kubernetes.embeddedServer().watches().bookmark();
            case 7 -> kubernetes.embeddedServer().watches().fail(random.nextBoolean() ? 429 : 500);
            default -> loseHistory();
        }
    }

    /** Writes behind the informer's back, then makes the server forget those writes' events. */
    private void loseHistory() {
        proxy.silence();
        write(50);
        if (kubernetes.isReal()) {
            kubernetes.cluster().restartApiServer();
            await().atMost(Duration.ofMinutes(2))
                    .ignoreExceptionsInstanceOf(KubernetesClientException.class)
                    .until(() -> widgets.list(ListOptions.defaults().onDecodeFailure(misfit -> {})) != null);
        } else {
            kubernetes.embeddedServer().compact();
        }
        proxy.drop();
    }

    private void expectAgreement() {
        List<Widget> visible = onServer().stream().filter(VISIBLE::matches).toList();
        Map<ObjectKey, String> server = Replay.stateOf(visible);
        eventually(() -> {
            // A connection may still be silent.
            clock.advance(Duration.ofSeconds(1));
            assertThat(Replay.stateOf(informer.list())).as("seed %d", SEED).isEqualTo(server);
            replays.forEach(each -> assertThat(each.state()).as("seed %d", SEED).isEqualTo(server));
        });
        replays.forEach(
                each -> assertThat(each.violations()).as("seed %d", SEED).isEmpty());
        assertThat(Replay.stateOf(informer.byIndex(BY_DIGIT, 3)))
                .isEqualTo(Replay.stateOf(visible.stream()
                        .filter(widget -> widget.getSpec().size % 10 == 3)
                        .toList()));
    }
}
