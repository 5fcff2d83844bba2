package io.kindsmith.runtime.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Quantity;
import io.kindsmith.runtime.copy.Immutable;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The value of an int-or-string field. It keeps its JSON type, so {@code 7} and {@code "7"} differ, and unlike
 * fabric8's {@link IntOrString} it holds all 64 bits that the API server accepts. Immutable.
 */
@Immutable
public final class LongOrString implements Serializable {
    private static final long serialVersionUID = 1L;

    /** A {@code Long} or a {@code String}. */
    @JsonValue
    private final Serializable value;

    private LongOrString(Serializable value) {
        this.value = value;
    }

    /** Returns a value that is written as a number. */
    public static LongOrString of(long number) {
        return new LongOrString(number);
    }

    /** Returns a value that is written as a string, even if it is all digits. */
    public static LongOrString of(String text) {
        return new LongOrString(Objects.requireNonNull(text, "text"));
    }

    /** Returns the same value as fabric8's class holds. */
    public static LongOrString of(IntOrString value) {
        return fromJson(value.getValue());
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    private static LongOrString fromJson(@Nullable Object json) {
        if (json instanceof String text) {
            return of(text);
        }
        if (json instanceof Number number) {
            return of(JsonValues.exactLong(number));
        }
        throw new IllegalArgumentException(json + " is neither an integer nor a string");
    }

    /** Whether this is written as a number. */
    public boolean isLong() {
        return value instanceof Long;
    }

    /**
     * Returns the number.
     *
     * @throws IllegalStateException if this is a string
     */
    public long longValue() {
        if (value instanceof Long number) {
            return number;
        }
        throw new IllegalStateException("\"" + value + "\" is a string, not a number");
    }

    /**
     * Returns this as fabric8's class, for use in a built-in kind.
     *
     * @throws ArithmeticException if it is a number of more than 32 bits
     */
    public IntOrString toIntOrString() {
        return value instanceof Long number ? new IntOrString(Math.toIntExact(number)) : new IntOrString(value);
    }

    /**
     * Returns this as a quantity, such as {@code 500m} or {@code 2Gi}.
     *
     * @throws IllegalArgumentException if it is the empty string
     */
    public Quantity toQuantity() {
        return new Quantity(toString());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LongOrString that && value.equals(that.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }

    /** Returns the string, or the number's digits. */
    @Override
    public String toString() {
        return value.toString();
    }
}
