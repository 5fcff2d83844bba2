package io.kindsmith.runtime.client.internal.http;

import java.io.IOException;
import java.time.Duration;

/** Replaces the credentials that a request was sent with, once the server has refused them. */
@FunctionalInterface
public interface Renewal {
    /** For a client that the user made, whose credentials fabric8 renews. */
    Renewal NONE = timeout -> false;

    /**
     * The tag of an HTTP client whose caller does the renewing. An interceptor that sends a request again makes fabric8
     * cancel the refusal, and on fabric8 7 Vert.x then closes a connection that another request may have taken.
     */
    enum ByCaller {
        TAG
    }

    /** Waits for new credentials no longer than {@code timeout}, and returns whether they differ. */
    boolean renew(Duration timeout) throws IOException;
}
