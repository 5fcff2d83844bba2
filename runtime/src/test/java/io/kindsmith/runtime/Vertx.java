package io.kindsmith.runtime;

import io.fabric8.kubernetes.client.http.HttpClient;
import java.util.ServiceLoader;

/** fabric8's default transport, whose class differs between fabric8 7 and 8. */
public final class Vertx {
    private Vertx() {}

    public static HttpClient.Factory factory() {
        return ServiceLoader.load(HttpClient.Factory.class).stream()
                .filter(provider -> provider.type().getSimpleName().startsWith("Vertx"))
                .findFirst()
                .orElseThrow()
                .get();
    }
}
