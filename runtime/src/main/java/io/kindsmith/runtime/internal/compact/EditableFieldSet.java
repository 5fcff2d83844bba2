package io.kindsmith.runtime.internal.compact;

import io.kindsmith.runtime.copy.Copies;
import io.kindsmith.runtime.copy.DeepCopyable;
import io.kindsmith.runtime.internal.json.Unparsed;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The content of a {@code fieldsV1} that its owner may change. It makes a tree of its own when it is first used. Like
 * any map, it can be read by many threads while none changes it.
 */
final class EditableFieldSet extends AbstractMap<String, @Nullable Object>
        implements DeepCopyable<Map<String, @Nullable Object>>, Unparsed, Serializable {
    private static final long serialVersionUID = 1L;

    private final FieldSet original;

    @SuppressWarnings("serial") // It holds JSON values.
    private volatile @Nullable Map<String, @Nullable Object> tree;

    EditableFieldSet(FieldSet original) {
        this.original = original;
    }

    /** Returns an equal map: the original, unless this has been used. */
    Map<String, @Nullable Object> content() {
        Map<String, @Nullable Object> own = tree;
        return own == null ? original : own;
    }

    @Override
    public @Nullable String json() {
        return tree == null ? original.json() : null;
    }

    private synchronized Map<String, @Nullable Object> tree() {
        Map<String, @Nullable Object> own = tree;
        if (own == null) {
            own = original.parse();
            tree = own;
        }
        return own;
    }

    @Override
    public Map<String, @Nullable Object> deepCopy() {
        Map<String, @Nullable Object> own = tree;
        return own == null ? original.deepCopy() : Copies.of(own);
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return tree().entrySet();
    }

    @Override
    public @Nullable Object put(String key, @Nullable Object value) {
        return tree().put(key, value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return content().equals(other);
    }

    @Override
    public int hashCode() {
        return content().hashCode();
    }
}
