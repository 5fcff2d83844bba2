package io.kindsmith.codegen.internal.shape;

/**
 * Marks sites that must have one class, alike or not, because a lock says so. Bundles are compared by identity. Without
 * a lock, each site has one of its own.
 */
final class Bundle {
    /** Whether the class is one that the lock has, and not that of a new field in such a class. */
    final boolean keepsName;

    Bundle(boolean keepsName) {
        this.keepsName = keepsName;
    }
}
