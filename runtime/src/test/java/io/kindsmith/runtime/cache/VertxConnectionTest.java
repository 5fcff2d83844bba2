package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.client.http.HttpClient;
import io.kindsmith.runtime.Vertx;

class VertxConnectionTest extends ConnectionContract {
    @Override
    HttpClient.Factory transport() {
        return Vertx.factory();
    }
}
