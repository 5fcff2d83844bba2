package io.kindsmith.benchmarks.child;

/** Stands for one version of one object. A sum of these shows a version that was missed or heard twice. */
public final class Checksum {
    private Checksum() {}

    public static long of(String name, String resourceVersion) {
        return (name.hashCode() | 1L) * resourceVersion.hashCode();
    }
}
