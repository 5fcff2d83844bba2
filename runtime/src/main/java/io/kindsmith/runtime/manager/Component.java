package io.kindsmith.runtime.manager;

/**
 * Something that a {@link Manager} starts and stops beside its controllers. A plain task is a lambda:
 *
 * <pre>{@code
 * manager.add("poller", Stage.LEADER, () -> { while (true) { poll(); Thread.sleep(60_000); } });
 * }</pre>
 *
 * <p>A server also has {@link #start} and {@link #stop}. Each method is called once at most. If {@code start} or
 * {@code run} throws before the component is told to stop, the manager stops with that cause.
 */
@FunctionalInterface
public interface Component {

    /**
     * Makes the component usable, by binding a port for example. Whatever starts later waits for this. It is interrupted
     * if the manager stops meanwhile.
     */
    default void start() throws Exception {}

    /** Does the work, on a thread of its own, until that is interrupted. Returning early stops nothing. */
    void run() throws Exception;

    /**
     * Finishes the work in hand and frees what {@link #start} took, if that succeeded. It is called on another thread
     * than {@link #run}, which is interrupted when this returns, or sooner if there is no time to wait.
     */
    default void stop() throws Exception {}
}
