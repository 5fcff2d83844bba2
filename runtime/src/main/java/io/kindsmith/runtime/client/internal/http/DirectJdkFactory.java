package io.kindsmith.runtime.client.internal.http;

import io.fabric8.kubernetes.client.http.StandardHttpClientBuilder;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.net.http.HttpClient;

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

    @Override
    protected HttpClient.Builder createNewHttpClientBuilder() {
        return HttpClient.newBuilder().executor(Runnable::run);
    }
}
