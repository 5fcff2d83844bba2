package io.kindsmith.runtime.client.internal.kubeconfig;

/** Runs the rare, blocking steps of getting credentials on threads that cannot keep the JVM alive. */
final class Daemons {
    private Daemons() {}

    static void start(Runnable task) {
        Thread thread = new Thread(task, "kindsmith-credentials");
        thread.setDaemon(true);
        thread.start();
    }
}
