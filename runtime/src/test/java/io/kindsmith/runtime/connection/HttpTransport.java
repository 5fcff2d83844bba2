package io.kindsmith.runtime.connection;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.kindsmith.runtime.Vertx;

/** The HTTP clients that the runtime is tested on. */
public enum HttpTransport {
    JDK,
    VERTX;

    public HttpClient.Factory factory() {
        return this == JDK ? new JdkHttpClientFactory() : Vertx.factory();
    }

    /** Returns a client as a user would make it, with fabric8's defaults. */
    public KubernetesClient client(Config config) {
        return new KubernetesClientBuilder()
                .withConfig(config)
                .withHttpClientFactory(factory())
                .build();
    }
}
