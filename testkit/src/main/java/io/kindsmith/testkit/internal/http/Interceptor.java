package io.kindsmith.testkit.internal.http;

import io.kindsmith.testkit.internal.wire.Request;

/** Sees each request before the API does, and may delay it, fail it or drop its connection. */
public interface Interceptor {
    /** What happens to a request. */
    sealed interface Verdict {}

    /** The API answers. */
    record Proceed() implements Verdict {}

    /** The client gets this Status, given as JSON. If {@code processed}, the API first does what was asked. */
    record Fail(String status, boolean processed) implements Verdict {}

    /** The connection closes with no answer. If {@code processed}, the API first does what was asked. */
    record Disconnect(boolean processed) implements Verdict {}

    /** A verdict, and what to run once it has been carried out but before the client is told. */
    record Answer(Verdict verdict, Runnable settled) {}

    /** Called on the request's own thread. */
    Answer intercept(Request request) throws InterruptedException;
}
