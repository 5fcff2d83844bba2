package io.kindsmith.runtime.cache;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.cache.ScriptedServer.Request;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.time.FakeClock;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Runs an informer against a scripted server on a fake clock. A test fails if it leaves a thread behind. */
@Timeout(180)
abstract class ScriptedTest {
    /** Longer than any test moves the clock. */
    static final Duration NEVER = Duration.ofDays(1);

    final FakeClock clock = new FakeClock();
    final ScriptedServer server = new ScriptedServer();
    final Recorder handler = new Recorder();
    final BlockingQueue<InformerException> errors = new LinkedBlockingQueue<>();
    final List<Thread> threads = new CopyOnWriteArrayList<>();

    InformerOptions options = InformerOptions.defaults()
            .resyncPeriod(Duration.ZERO)
            .idleTimeout(NEVER)
            .mutationDetector(false)
            .random(() -> 0)
            .errorHandler(errors::add)
            .threadFactory(task -> {
                Thread thread = new Thread(task);
                thread.setDaemon(true);
                threads.add(thread);
                return thread;
            });
    KubernetesClient kubernetes;
    ApiClient client;
    InformerFactory factory;
    Informer<Widget> informer;

    HttpClient.Factory transport() {
        return new JdkHttpClientFactory();
    }

    @BeforeEach
    void connect() {
        Config config = new ConfigBuilder(Config.empty())
                .withAutoConfigure(false)
                .withMasterUrl(server.url())
                .withConnectionTimeout(60_000)
                .build();
        kubernetes = new KubernetesClientBuilder()
                .withConfig(config)
                .withHttpClientFactory(transport())
                .build();
        client = ApiClient.create(kubernetes).withClock(clock);
    }

    @AfterEach
    void leavesNoThread() throws IOException {
        handler.release();
        try (server) {
            if (factory != null) {
                factory.close();
            }
        } finally {
            kubernetes.close();
        }
        assertThat(threads).noneMatch(Thread::isAlive);
    }

    /** Creates the factory and the informer from {@link #options}, unless they exist. */
    Informer<Widget> create() {
        if (factory == null) {
            factory = InformerFactory.create(client, options);
            informer = factory.informer(Widget.TYPE);
        }
        return informer;
    }

    void start() {
        create().addHandler(handler);
        factory.start();
    }

    /** Starts, lists these objects at resourceVersion 10, takes their adds, and returns the open watch. */
    Request startWith(String... objects) {
        start();
        server.expectList("0").list("10", objects);
        assertThat(handler.take(objects.length)).allMatch(call -> call.startsWith("initial "));
        return server.expectWatch("10").open();
    }

    /** Expires the watch, answers the relist, and returns the next watch. */
    Request relist(Request watch, String resourceVersion, String... objects) {
        watch.error(410, "Expired");
        passBackoff();
        server.next().expect("watch", null).list(resourceVersion, objects);
        return server.expectWatch(resourceVersion).open();
    }

    /** Waits for a backoff to begin, lets it pass, and returns its length. */
    Duration passBackoff() {
        // A wait of one second is the mutation detector's.
        Duration wait = clock.awaitWait(pending -> pending.toMinutes() == 0 && pending.toMillis() != 1000);
        server.expectNoRequest();
        clock.advance(wait);
        return wait;
    }

    InformerException expectError(Reason reason) throws InterruptedException {
        InformerException error = errors.poll(60, SECONDS);
        assertThat(error).isNotNull();
        assertThat(error.reason()).as(error.getMessage()).isEqualTo(reason);
        return error;
    }

    void awaitApplied(String resourceVersion) {
        eventually(() -> informer.lastAppliedResourceVersion("ns").equals(Optional.of(resourceVersion)));
    }

    List<String> cached() {
        return describe(informer.list());
    }

    static List<String> describe(List<Widget> widgets) {
        return widgets.stream().map(Recorder::describe).sorted().toList();
    }

    static void eventually(Callable<Boolean> condition) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofMinutes(2))
                .until(condition);
    }

    static ObjectKey key(String name) {
        return ObjectKey.parse(name.contains("/") ? name : "ns/" + name);
    }

    static String widget(String name, int version) {
        return widget(name, version, "{\"size\":1}", "");
    }

    static String sized(String name, int version, int size) {
        return widget(name, version, "{\"size\":" + size + "}", "");
    }

    static String misfit(String name, int version) {
        return widget(name, version, "{\"size\":\"huge\"}", "");
    }

    /** The same JSON for an object that was deleted and created again. */
    static String recreated(String json) {
        return json.replace("uid-", "other-uid-");
    }

    static String widget(String name, int version, String spec, String moreMetadata) {
        ObjectKey key = key(name);
        return """
                {"apiVersion":"cache.example.com/v1","kind":"Widget","metadata":{%s"namespace":"%s","name":"%s",\
                "uid":"uid-%s","resourceVersion":"%d"},"spec":%s}""".formatted(moreMetadata, key.namespace(), key.name(), key.name(), version, spec);
    }
}
