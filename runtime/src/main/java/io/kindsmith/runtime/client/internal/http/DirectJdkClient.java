package io.kindsmith.runtime.client.internal.http;

import java.io.IOException;
import java.net.Authenticator;
import java.net.CookieHandler;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.PushPromiseHandler;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSession;

/**
 * A JDK client that reports a successful response on the thread that read it. The JDK's own goes through {@link
 * CompletableFuture}'s default executor. With up to two processors that starts a thread for each response. With more it
 * is the common pool, whose threads may all be waiting for a response, as in a parallel stream of requests.
 */
final class DirectJdkClient extends HttpClient {
    private record Success<T>(HttpRequest request, int statusCode, HttpHeaders headers, Version version, T body)
            implements HttpResponse<T> {
        @Override
        public URI uri() {
            return request.uri();
        }

        @Override
        public Optional<HttpResponse<T>> previousResponse() {
            return Optional.empty();
        }

        @Override
        public Optional<SSLSession> sslSession() {
            return Optional.empty();
        }
    }

    private final HttpClient client;

    DirectJdkClient(HttpClient client) {
        this.client = client;
    }

    @Override
    public <T> CompletableFuture<HttpResponse<T>> sendAsync(HttpRequest request, BodyHandler<T> handler) {
        CompletableFuture<HttpResponse<T>> success = new CompletableFuture<>();
        CompletableFuture<HttpResponse<T>> response = client.sendAsync(request, head -> {
            BodySubscriber<T> subscriber = handler.apply(head);
            // A refusal goes the usual way, because an interceptor may block on it to renew a credential.
            if (head.statusCode() / 100 == 2) {
                var unused = subscriber
                        .getBody()
                        .thenAccept(body -> success.complete(
                                new Success<>(request, head.statusCode(), head.headers(), head.version(), body)));
            }
            return subscriber;
        });
        // No task is started for a future that is complete already.
        var unused = success.thenAccept(response::complete);
        return response;
    }

    @Override
    public <T> CompletableFuture<HttpResponse<T>> sendAsync(
            HttpRequest request, BodyHandler<T> handler, PushPromiseHandler<T> pushes) {
        return client.sendAsync(request, handler, pushes);
    }

    @Override
    public <T> HttpResponse<T> send(HttpRequest request, BodyHandler<T> handler)
            throws IOException, InterruptedException {
        return client.send(request, handler);
    }

    @Override
    public Optional<CookieHandler> cookieHandler() {
        return client.cookieHandler();
    }

    @Override
    public Optional<Duration> connectTimeout() {
        return client.connectTimeout();
    }

    @Override
    public Redirect followRedirects() {
        return client.followRedirects();
    }

    @Override
    public Optional<ProxySelector> proxy() {
        return client.proxy();
    }

    @Override
    public SSLContext sslContext() {
        return client.sslContext();
    }

    @Override
    public SSLParameters sslParameters() {
        return client.sslParameters();
    }

    @Override
    public Optional<Authenticator> authenticator() {
        return client.authenticator();
    }

    @Override
    public Version version() {
        return client.version();
    }

    @Override
    public Optional<Executor> executor() {
        return client.executor();
    }
}
