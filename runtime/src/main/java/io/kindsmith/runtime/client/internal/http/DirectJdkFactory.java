package io.kindsmith.runtime.client.internal.http;

import io.fabric8.kubernetes.client.http.StandardHttpClientBuilder;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.http.HttpClient;
import java.util.Objects;

/**
 * Makes JDK clients that do each step of a request on the thread that is at hand: the caller's, or the selector's. By
 * default each step wakes a pooled thread, which costs more than the step. Whatever consumes a body must then never
 * block, and a {@link ResponseBody} does not.
 *
 * <p>Only this class links to fabric8's JDK transport, so that may be missing.
 */
final class DirectJdkFactory extends JdkHttpClientFactory {
    private DirectJdkFactory() {}

    /** Takes the place of fabric8's own factory in {@code settings}. A user's subclass has its reasons, and stays. */
    @SuppressWarnings("unchecked") // The class of the factory is checked.
    static void install(StandardHttpClientBuilder<?, ?, ?> settings) {
        if (settings.getClientFactory().getClass() == JdkHttpClientFactory.class) {
            ((StandardHttpClientBuilder<?, JdkHttpClientFactory, ?>) settings).clientFactory(new DirectJdkFactory());
        }
    }

    /** fabric8 lets a factory choose the builder, but not the client, so the builder wraps what it builds. */
    @Override
    protected HttpClient.Builder createNewHttpClientBuilder() {
        HttpClient.Builder builder = HttpClient.newBuilder().executor(Runnable::run);
        InvocationHandler wrapping = (proxy, method, arguments) -> {
            try {
                Object result = method.invoke(builder, arguments);
                if (result instanceof HttpClient client) {
                    return new DirectJdkClient(client);
                }
                return result instanceof HttpClient.Builder ? proxy : result;
            } catch (InvocationTargetException e) {
                throw Objects.requireNonNullElse(e.getCause(), e);
            }
        };
        return (HttpClient.Builder) Proxy.newProxyInstance(
                DirectJdkFactory.class.getClassLoader(), new Class<?>[] {HttpClient.Builder.class}, wrapping);
    }
}
