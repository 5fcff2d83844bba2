package io.kindsmith.webhook.internal.http;

import java.util.Map;

/** Answers the reviews that are posted to one path. */
public interface Endpoint {

    /** Returns the {@code apiVersion} of the reviews. */
    String apiVersion();

    /** Returns the {@code kind} of the reviews. */
    String kind();

    /** Returns the review's {@code response}, less its {@code uid}. A handler's failure is a response too. */
    Map<String, Object> respond(Map<String, Object> request);
}
