package io.kindsmith.runtime.client.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.StandardHttpClientBuilder;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import org.junit.jupiter.api.Test;

class DirectJdkFactoryTest {
    @Test
    void makesTheRuntimesPoolAndNotTheUsers() {
        HttpClient.Factory standard = new JdkHttpClientFactory();
        try (HttpClient users = standard.newBuilder().preferHttp11().build()) {
            assertThat(factoryOf(Connections.of(users).current(users))).isInstanceOf(DirectJdkFactory.class);
            assertThat(factoryOf(users)).isSameAs(standard);
        }
    }

    @Test
    void doesNotReplaceAUsersSubclass() {
        HttpClient.Factory subclass = new JdkHttpClientFactory() {};
        try (HttpClient users = subclass.newBuilder().build()) {
            assertThat(factoryOf(Connections.of(users).current(users))).isSameAs(subclass);
        }
    }

    private static HttpClient.Factory factoryOf(HttpClient client) {
        return ((StandardHttpClientBuilder<?, ?, ?>) client.newBuilder()).getClientFactory();
    }
}
