package io.kindsmith.testkit.internal.webhook;

/** A webhook gave no usable answer. Unlike a refusal, a failurePolicy may excuse this. */
public final class CallFailure extends Exception {
    private static final long serialVersionUID = 1;

    public CallFailure(String message) {
        super(message, null, false, false);
    }
}
