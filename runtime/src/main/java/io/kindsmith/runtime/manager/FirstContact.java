package io.kindsmith.runtime.manager;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.kindsmith.runtime.internal.Causes;
import java.net.ConnectException;
import java.nio.channels.UnresolvedAddressException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Asks the API server for its version, to fail early where the informers would retry for minutes. */
final class FirstContact {
    private static final int TIMEOUT_SECONDS = 30;

    private FirstContact() {}

    /** Throws {@link ManagerException} if the server cannot be reached, or will not accept this user. */
    static void check(KubernetesClient client) throws InterruptedException {
        String server = "the API server at " + client.getMasterUrl();
        HttpClient http = client.getHttpClient()
                .newBuilder()
                .tag(new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
                        .withRequestRetryBackoffLimit(0)
                        .build())
                .build();
        HttpRequest request = http.newHttpRequestBuilder()
                .uri(client.getMasterUrl() + "version")
                .build();
        String unreachable = "cannot reach " + server
                + (client.getConfiguration().getHttpProxy() == null ? "" : " through its proxy-url") + ": ";
        HttpResponse<String> answer;
        try {
            answer = http.sendAsync(request, String.class).get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw new ManagerException(unreachable + "no answer in " + TIMEOUT_SECONDS + "s");
        } catch (ExecutionException e) {
            throw new ManagerException(unreachable + reason(e), e);
        }
        if (answer.code() == 401) {
            throw new ManagerException(server + " refused the credentials (401)");
        }
        if (answer.code() == 407) {
            throw new ManagerException(unreachable + "the proxy refused the credentials (407)");
        }
        // Any other 403 only says that this user may not read the version.
        if (answer.code() == 403 && Objects.toString(answer.body(), "").contains("cannot impersonate")) {
            throw new ManagerException(
                    server + " does not let the kubeconfig's user impersonate whom its as, as-groups,"
                            + " as-uid and as-user-extra name (403)");
        }
    }

    private static String reason(Throwable failure) {
        List<Throwable> chain = Causes.chain(failure);
        Throwable root = chain.get(chain.size() - 1);
        boolean refused = chain.stream().anyMatch(ConnectException.class::isInstance);
        if (root instanceof UnresolvedAddressException) {
            return "unknown host";
        }
        return Objects.requireNonNullElse(
                root.getMessage(),
                refused ? "connection refused" : root.getClass().getSimpleName());
    }
}
