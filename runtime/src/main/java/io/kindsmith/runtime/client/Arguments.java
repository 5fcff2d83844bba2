package io.kindsmith.runtime.client;

import java.time.Duration;

/** Refuses an option's value where it is set, rather than where it is used. */
final class Arguments {
    private Arguments() {}

    static void notNegative(String name, int value) {
        if (value < 0) {
            throw new IllegalArgumentException(name + " may not be negative, but is " + value);
        }
    }

    static void notNegative(String name, Duration value) {
        if (value.isNegative()) {
            throw new IllegalArgumentException(name + " may not be negative, but is " + value);
        }
    }

    static void positive(String name, Duration value) {
        if (value.isNegative() || value.isZero()) {
            throw new IllegalArgumentException(name + " must be more than zero, but is " + value);
        }
    }
}
