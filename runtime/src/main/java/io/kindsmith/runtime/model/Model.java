package io.kindsmith.runtime.model;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.kindsmith.runtime.copy.Copier;
import io.kindsmith.runtime.copy.Copies;
import io.kindsmith.runtime.internal.json.PreparedOnDemand;
import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;

/**
 * The base of every class generated from a schema. A model writes back what it read: a field that is null is absent,
 * no default is filled in, and fields that the schema does not declare are kept.
 *
 * <p>Two models are equal when they have one class and hold the same JSON, so {@code 1}, {@code 1L} and {@code 1.0}
 * are one number. A model is not safe to change while another thread uses it; reading never changes it.
 */
@JsonAutoDetect(
        fieldVisibility = Visibility.NONE,
        getterVisibility = Visibility.NONE,
        isGetterVisibility = Visibility.NONE,
        setterVisibility = Visibility.NONE)
@JsonInclude(value = JsonInclude.Include.NON_NULL, content = JsonInclude.Include.ALWAYS)
@PreparedOnDemand
public abstract class Model implements Serializable {
    private static final ClassValue<Copier> REFLECTIVE = new ClassValue<>() {
        @Override
        protected Copier computeValue(Class<?> type) {
            return Copier.builder().addByReflection(type.getName()).build();
        }
    };

    private static final long serialVersionUID = 1L;

    /** Undeclared fields and explicit nulls. Null when there are none, which is the rule in a cache of thousands. */
    @SuppressWarnings("serial") // It holds JSON values.
    private @Nullable Map<String, @Nullable Object> extras;

    /** For generated classes. */
    protected Model() {}

    /** Returns the JSON names of the declared fields. */
    protected abstract List<String> fieldNames();

    /** Returns the values of the declared fields, in the order of {@link #fieldNames()}. */
    protected abstract @Nullable Object[] fieldValues();

    /** Returns an unmodifiable snapshot of the fields that the schema does not declare. */
    public final Map<String, @Nullable Object> getAdditionalProperties() {
        if (extras == null) {
            return Collections.emptyMap();
        }
        Map<String, @Nullable Object> undeclared = new LinkedHashMap<>(extras);
        fieldNames().forEach(name -> undeclared.remove(name, null));
        return Collections.unmodifiableMap(undeclared);
    }

    /**
     * Sets a field that the schema does not declare. A null value is written as JSON's {@code null}.
     *
     * @throws IllegalArgumentException if the field is declared, and so has a setter of its own
     */
    public final void setAdditionalProperty(String name, @Nullable Object value) {
        if (fieldNames().contains(name)) {
            throw new IllegalArgumentException(
                    getClass().getSimpleName() + " declares the field \"" + name + "\": use its setter");
        }
        putExtra(name, value);
    }

    /** Removes a field that the schema does not declare, if it is there. */
    public final void removeAdditionalProperty(String name) {
        if (extras != null) {
            extras.remove(name);
            extras = extras.isEmpty() ? null : extras;
        }
    }

    /** Whether the declared field is written as {@code null} instead of being left out. */
    protected final boolean hasExplicitNull(String name) {
        return extras != null && extras.containsKey(name) && extras.get(name) == null;
    }

    /** Sets whether the declared field is written as {@code null}. Its value must be null while it is. */
    protected final void explicitNull(String name, boolean explicit) {
        if (explicit) {
            putExtra(name, null);
        } else {
            removeAdditionalProperty(name);
        }
    }

    /** Gives {@code copy} deep copies of this model's undeclared fields and explicit nulls. */
    protected final void copyExtrasTo(Model copy) {
        if (extras != null) {
            copy.extras = Copies.of(extras);
        }
    }

    /** Copies a value of a class that the user mapped a field to: with {@code copier}, or else by reflection. */
    @NullUnmarked
    protected static <T> T copyExisting(T value, UnaryOperator<T> copier) {
        try {
            return copier.apply(value);
        } catch (IllegalArgumentException noCopier) {
            return REFLECTIVE.get(value.getClass()).copy(value);
        }
    }

    @JsonAnySetter
    private void putExtra(String name, @Nullable Object value) {
        if (extras == null) {
            extras = new LinkedHashMap<>(2);
        }
        extras.put(name, value);
    }

    /** Jackson confuses this with a field of the same name, so it has one that the generator gives no field. */
    @JsonAnyGetter
    private Map<String, @Nullable Object> model$extras() {
        return extras == null ? Collections.emptyMap() : extras;
    }

    @Override
    @SuppressWarnings("EqualsGetClass") // Models of two classes are never equal.
    public final boolean equals(@Nullable Object other) {
        if (other == this) {
            return true;
        }
        if (other == null || other.getClass() != getClass()) {
            return false;
        }
        Model that = (Model) other;
        @Nullable Object[] mine = fieldValues();
        @Nullable Object[] theirs = that.fieldValues();
        for (int i = 0; i < mine.length; i++) {
            if (!JsonValues.equal(mine[i], theirs[i])) {
                return false;
            }
        }
        return JsonValues.equal(extras, that.extras);
    }

    @Override
    public final int hashCode() {
        int hash = JsonValues.hash(extras);
        for (Object value : fieldValues()) {
            hash = 31 * hash + JsonValues.hash(value);
        }
        return hash;
    }

    /** Returns the class's name and the fields that are present, such as {@code PrivateKey{algorithm=RSA}}. */
    @Override
    public final String toString() {
        StringJoiner text = new StringJoiner(", ", getClass().getSimpleName() + "{", "}");
        List<String> names = fieldNames();
        @Nullable Object[] values = fieldValues();
        for (int i = 0; i < values.length; i++) {
            if (values[i] != null) {
                text.add(names.get(i) + "=" + values[i]);
            }
        }
        model$extras().forEach((name, value) -> text.add(name + "=" + value));
        return text.toString();
    }
}
