package io.kindsmith.validation.internal.text;

import com.google.common.base.Suppliers;
import java.util.function.Supplier;

/** Values that are made once, on first use. */
public final class Lazy {
    private Lazy() {}

    @SuppressWarnings("UnnecessaryMethodReference") // In Guava's Android flavour, its Supplier is not Java's.
    public static <T> Supplier<T> of(Supplier<T> maker) {
        return Suppliers.memoize(maker::get)::get;
    }
}
