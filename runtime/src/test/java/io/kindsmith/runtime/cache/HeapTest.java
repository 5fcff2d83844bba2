package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.kindsmith.runtime.cache.ScriptedServer.Request;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ResourceType;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** An informer lists and relists in a JVM of its own, whose heap cannot hold the list beside the cache. */
@Timeout(180)
class HeapTest {
    // The list takes 60 MB.
    private static final int OBJECTS = 200;
    private static final int CHARACTERS = 300_000;

    private final ScriptedServer server = new ScriptedServer();
    private Process child;
    private BufferedReader output;

    @AfterEach
    void end() throws IOException {
        child.destroyForcibly();
        server.close();
    }

    @Test
    void aRelistWithNoChangesNeedsLittleMoreThanTheCache() throws IOException {
        launch("-Xmx90m", "keep");
        listTwice("200 objects with 60000000 characters");
    }

    @Test
    void aFirstListNeedsLittleMoreThanTheTransformKeeps() throws IOException {
        launch("-Xmx40m", "drop");
        listTwice("200 objects with 0 characters");
    }

    private void launch(String heap, String data) throws IOException {
        child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        heap,
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Program.class.getName(),
                        server.url(),
                        data)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        output = child.inputReader();
    }

    private void listTwice(String cache) throws IOException {
        list(server.expectList("0"), 10);
        assertThat(output.readLine()).isEqualTo("10: " + cache);
        server.expectWatch("10").open().error(410, "Expired");
        list(server.expectList("10"), 20);
        assertThat(output.readLine()).isEqualTo("20: " + cache);
    }

    /** Answers in one page, as a server's watch cache does whatever the limit. */
    private static void list(Request request, int version) {
        String data = "x".repeat(CHARACTERS);
        request.open().send("{\"metadata\":{\"resourceVersion\":\"" + version + "\"},\"items\":[");
        for (int i = 0; i < OBJECTS; i++) {
            request.send((i == 0 ? "" : ",") + """
                    {"metadata":{"namespace":"ns","name":"c%d","uid":"u%d","resourceVersion":"1"},\
                    "data":{"a":"%s"}}""".formatted(i, i, data));
        }
        request.send("]}").end();
    }

    /** Takes the server's URL, and whether to keep or drop the data. It describes its cache after each list. */
    static final class Program {
        public static void main(String[] args) {
            Config config = Config.empty();
            config.setMasterUrl(args[0]);
            ApiClient client = ApiClient.create(new KubernetesClientBuilder()
                    .withConfig(config)
                    .withHttpClientFactory(new JdkHttpClientFactory())
                    .build());
            InformerFactory factory =
                    InformerFactory.create(client, InformerOptions.defaults().transform(object -> {
                        if (args[1].equals("drop")) {
                            ((ConfigMap) object).setData(Map.of());
                        }
                        return object;
                    }));
            Informer<ConfigMap> informer = factory.informer(ResourceType.of(ConfigMap.class));
            factory.start();
            for (String version : new String[] {"10", "20"}) {
                ScriptedTest.eventually(() ->
                        informer.lastAppliedResourceVersion("ns").orElse("").equals(version));
                int characters = informer.list().stream()
                        .mapToInt(each -> each.getData().getOrDefault("a", "").length())
                        .sum();
                System.out.println(
                        version + ": " + informer.list().size() + " objects with " + characters + " characters");
            }
            Runtime.getRuntime().halt(0);
        }
    }
}
