package io.kindsmith.benchmarks.child;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What every measured program does around its informer. It prints three numbers: the process's CPU nanoseconds at the
 * first sync, the same after the last event, and the bytes of heap then in use. Last, it writes out its cache.
 *
 * <p>The arguments are: server URL, plural, objects, events, checksum, a file for the cache or {@code -}, and whether
 * there will be a relist.
 */
final class Child {
    private static final int TIMEOUT_MINUTES = 15;

    final String url;
    final boolean pods;
    private final long checksum;
    private final String cacheFile;
    private final boolean relists;
    private final CountDownLatch adds;
    private final CountDownLatch updates;
    private final AtomicLong sum = new AtomicLong();

    Child(String[] args) {
        url = args[0];
        pods = args[1].equals("pods");
        adds = new CountDownLatch(Integer.parseInt(args[2]));
        updates = new CountDownLatch(Integer.parseInt(args[3]));
        checksum = Long.parseLong(args[4]);
        cacheFile = args[5];
        relists = Boolean.parseBoolean(args[6]);
    }

    void added(@Nullable String name, @Nullable String resourceVersion) {
        heard(name, resourceVersion, adds);
    }

    void updated(@Nullable String name, @Nullable String oldVersion, @Nullable String resourceVersion) {
        // A library may report each object of a relist, changed or not.
        if (!relists || !Objects.equals(oldVersion, resourceVersion)) {
            heard(name, resourceVersion, updates);
        }
    }

    private void heard(@Nullable String name, @Nullable String resourceVersion, CountDownLatch left) {
        sum.addAndGet(Checksum.of(Objects.requireNonNull(name), Objects.requireNonNull(resourceVersion)));
        left.countDown();
    }

    /** Call it once the informer is started. It ends the JVM. */
    <T> void measure(BooleanSupplier synced, Supplier<List<T>> cache, Function<T, String> toJson) {
        try {
            await(adds);
            for (int i = 0; !synced.getAsBoolean(); i++) {
                if (i == 10_000) {
                    throw new IllegalStateException("The handler heard of every object, but the informer did not sync");
                }
                Thread.sleep(1);
            }
            System.out.println(cpu());
            await(updates);
            System.out.println(cpu());
            System.out.println(heap());
            if (sum.get() != checksum) {
                throw new IllegalStateException("The handler did not hear of each version exactly once");
            }
            if (!cacheFile.equals("-")) {
                write(cache.get(), toJson);
            }
            Runtime.getRuntime().halt(0);
        } catch (IOException | InterruptedException | RuntimeException e) {
            System.err.println(e);
            Runtime.getRuntime().halt(1);
        }
    }

    private <T> void write(List<T> objects, Function<T, String> toJson) throws IOException {
        try (BufferedWriter out = Files.newBufferedWriter(Path.of(cacheFile))) {
            for (T object : objects) {
                out.write(toJson.apply(object));
                out.newLine();
            }
        }
    }

    private static void await(CountDownLatch left) throws InterruptedException {
        if (!left.await(TIMEOUT_MINUTES, TimeUnit.MINUTES)) {
            throw new IllegalStateException("The handler still lacks " + left.getCount() + " calls");
        }
    }

    /** All threads count, so the collector and the compilers do. */
    private static long cpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }

    private static long heap() {
        // The second collection takes what the first one's cleared references held.
        System.gc();
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
