package io.kindsmith.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.fabric8.kubernetes.api.model.StatusDetails;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Turns an unsuccessful answer into its exception. */
final class Refusals {
    private static final int LONGEST_BODY = 1024 * 1024;

    private Refusals() {}

    static ApiException read(Object request, HttpResponse<?> headers, InputStream body, Codec codec)
            throws IOException {
        byte[] bytes = body.readNBytes(LONGEST_BODY);
        Status status = codec.decodeStatus(bytes).orElseGet(() -> {
            // A proxy's page, or the plain text that an unknown path gets.
            String text = new String(bytes, 0, Math.min(bytes.length, 200), UTF_8).strip();
            String hint = headers.code() == 404 ? " (the server does not serve this kind: is its CRD installed?)" : "";
            return new StatusBuilder()
                    .withStatus("Failure")
                    .withMessage(request + " answered " + headers.code() + ": " + text + hint)
                    .build();
        });
        if (status.getCode() == null || status.getCode() == 0) {
            status.setCode(headers.code());
        }
        Integer seconds = retryAfter(headers);
        if (seconds != null) {
            if (status.getDetails() == null) {
                status.setDetails(new StatusDetails());
            }
            status.getDetails().setRetryAfterSeconds(seconds);
        }
        return ApiException.of(status);
    }

    /** Returns the seconds in the {@code Retry-After} header. */
    static @Nullable Integer retryAfter(HttpResponse<?> headers) {
        String value = headers.header("Retry-After");
        return value != null && value.strip().matches("\\d{1,9}") ? Integer.valueOf(value.strip()) : null;
    }
}
