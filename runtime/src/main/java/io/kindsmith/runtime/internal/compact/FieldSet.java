package io.kindsmith.runtime.internal.compact;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.runtime.copy.DeepCopyable;
import io.kindsmith.runtime.internal.json.JsonTrees;
import io.kindsmith.runtime.internal.json.Unparsed;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The content of a {@code fieldsV1}, unmodifiable at every depth. As a tree of maps it would be half of a cached object,
 * and few programs read it, so it is kept as JSON and parsed for each reader.
 */
final class FieldSet extends AbstractMap<String, @Nullable Object>
        implements DeepCopyable<Map<String, @Nullable Object>>, Unparsed, Serializable {
    private static final long serialVersionUID = 1L;

    private final byte[] json;

    /** Takes over {@code json}, which is a well-formed object. */
    FieldSet(byte[] json) {
        this.json = json;
    }

    boolean hasJson(byte[] bytes, int from, int to) {
        return Arrays.equals(json, 0, json.length, bytes, from, to);
    }

    @Override
    public String json() {
        return new String(json, UTF_8);
    }

    /** Returns a new, modifiable tree. */
    @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
    Map<String, @Nullable Object> parse() {
        return (Map<String, @Nullable Object>) Objects.requireNonNull(JsonTrees.parse(json()));
    }

    /** Returns a modifiable map, which costs nothing until it is used. */
    @Override
    public Map<String, @Nullable Object> deepCopy() {
        return new EditableFieldSet(this);
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return unmodifiable(parse()).entrySet();
    }

    private static Map<String, @Nullable Object> unmodifiable(Map<String, @Nullable Object> map) {
        map.replaceAll((key, value) -> unmodifiableValue(value));
        return Collections.unmodifiableMap(map);
    }

    @SuppressWarnings("unchecked") // It comes from parse().
    private static @Nullable Object unmodifiableValue(@Nullable Object value) {
        if (value instanceof List<?> list) {
            ((List<@Nullable Object>) list).replaceAll(FieldSet::unmodifiableValue);
            return Collections.unmodifiableList(list);
        }
        return value instanceof Map ? unmodifiable((Map<String, @Nullable Object>) value) : value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        Object content = other instanceof EditableFieldSet editable ? editable.content() : other;
        if (content instanceof FieldSet packed) {
            return Arrays.equals(json, packed.json) || parse().equals(packed.parse());
        }
        return parse().equals(content);
    }

    @Override
    public int hashCode() {
        return parse().hashCode();
    }
}
