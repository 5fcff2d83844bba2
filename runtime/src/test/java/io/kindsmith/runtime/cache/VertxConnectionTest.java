package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.vertx5.Vertx5HttpClientFactory;

class VertxConnectionTest extends ConnectionContract {
    @Override
    HttpClient.Factory transport() {
        return new Vertx5HttpClientFactory();
    }
}
