package io.kindsmith.benchmarks.sdk;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.monitoring.micrometer.MicrometerMetricsV2;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** Serves {@code /readyz} and {@code /metrics}, as the example does, and takes four of its flags as {@code --NAME=VALUE}. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws IOException {
        Map<String, String> flags = Arrays.stream(args)
                .map(flag -> flag.split("=", 2))
                .collect(Collectors.toMap(flag -> flag[0], flag -> flag[1]));
        KubernetesClient client = new KubernetesClientBuilder()
                .withConfig(Config.fromKubeconfig(new File(flags.get("--kubeconfig"))))
                .build();
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        Operator operator = new Operator(settings -> settings.withKubernetesClient(client)
                .withConcurrentReconciliationThreads(Integer.parseInt(flags.get("--workers")))
                .withMetrics(MicrometerMetricsV2.newBuilder(registry).build()));
        operator.register(new AppServiceReconciler());
        operator.installShutdownHook();
        operator.start();

        HttpServer server = HttpServer.create(
                new InetSocketAddress(flags.get("--health-host"), Integer.parseInt(flags.get("--health-port"))), 0);
        server.createContext(
                "/readyz",
                exchange -> answer(exchange, operator.getRuntimeInfo().allEventSourcesAreHealthy() ? 200 : 503, "\n"));
        server.createContext("/metrics", exchange -> answer(exchange, 200, registry.scrape()));
        server.start();
    }

    private static void answer(HttpExchange exchange, int status, String text) throws IOException {
        try (exchange) {
            byte[] body = text.getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
