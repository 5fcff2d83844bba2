package io.kindsmith.codegen.internal.shape;

import io.kindsmith.codegen.internal.model.GroupVersion;
import org.jspecify.annotations.Nullable;

/**
 * The way from a kind, or from a component, to a field. Lists and maps add no step.
 *
 * @param parent null at the start, where {@code name} says which kind or component it is
 */
public record SchemaPath(
        GroupVersion groupVersion, @Nullable SchemaPath parent, String name) {

    static SchemaPath ofKind(GroupVersion groupVersion, String kind) {
        return new SchemaPath(groupVersion, null, kind);
    }

    /** The leading {@code #} keeps a component apart from a kind of the same name. */
    static SchemaPath ofComponent(GroupVersion groupVersion, String component) {
        return new SchemaPath(groupVersion, null, "#" + component);
    }

    SchemaPath child(String field) {
        return new SchemaPath(groupVersion, this, field);
    }

    /** Returns the path without its group and version. */
    @Override
    public String toString() {
        return parent == null ? name.substring(name.startsWith("#") ? 1 : 0) : parent + "." + name;
    }
}
