package io.kindsmith.runtime.model;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.copy.DeepCopyable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NullUnmarked;

/**
 * The base of every generated builder. A builder never changes what it is given, and may be used again after {@link
 * #build()}. It checks nothing against the schema, so a partly filled model can serve as an apply configuration.
 *
 * @param <T> the model
 * @param <B> the builder itself
 */
@NullUnmarked // The helpers pass on both absent collections and null elements.
public abstract class ModelBuilder<T extends Model & DeepCopyable<T>, B extends ModelBuilder<T, B>> {
    /** What has been set so far. Its own lists and maps belong to the builder and are modifiable. */
    protected final T model;

    /** Takes over {@code model}. */
    protected ModelBuilder(T model) {
        this.model = model;
    }

    /** Sets a field that the schema does not declare, as {@link Model#setAdditionalProperty} does. */
    @SuppressWarnings("unchecked") // B is this class's subclass.
    public final B addToAdditionalProperties(String name, Object value) {
        model.setAdditionalProperty(name, value);
        return (B) this;
    }

    /** Returns a new model that shares nothing mutable with this builder or with what the builder was given. */
    public final T build() {
        return model.deepCopy();
    }

    /** Returns a modifiable shallow copy, or null for null. */
    protected static <E> List<E> copyOf(List<E> list) {
        return list == null ? null : new ArrayList<>(list);
    }

    /** Returns a modifiable shallow copy, or null for null. */
    protected static <V> Map<String, V> copyOf(Map<String, V> map) {
        return map == null ? null : new LinkedHashMap<>(map);
    }

    /** Adds an item to the list, or to a new one if it is null, and returns that list. */
    protected static <E> List<E> add(List<E> list, E item) {
        List<E> target = list == null ? new ArrayList<>() : list;
        target.add(item);
        return target;
    }

    /** Adds items to the list, or to a new one if it is null, and returns that list. */
    protected static <E> List<E> addAll(List<E> list, E[] items) {
        List<E> target = list == null ? new ArrayList<>() : list;
        Collections.addAll(target, items);
        return target;
    }

    /** Puts an entry into the map, or into a new one if it is null, and returns that map. */
    protected static <V> Map<String, V> put(Map<String, V> map, String key, V value) {
        Map<String, V> target = map == null ? new LinkedHashMap<>() : map;
        target.put(key, value);
        return target;
    }

    /** Returns the number as it is written in decimal, or null for null. */
    protected static BigDecimal decimalOf(Number number) {
        return number == null ? null : JsonValues.decimal(number);
    }

    /** Returns the same number, or null for null. A fraction, or more than 64 bits, is an illegal argument. */
    protected static Long longOf(Number number) {
        return number == null ? null : JsonValues.exactLong(number);
    }

    /** Returns the object's metadata, after giving it some if it has none. */
    protected static ObjectMeta metadataOf(HasMetadata object) {
        if (object.getMetadata() == null) {
            object.setMetadata(new ObjectMeta());
        }
        return object.getMetadata();
    }
}
