package io.kindsmith.codegen.internal.shape;

import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.codegen.internal.outline.Outline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One place in a schema that needs a class or an enum. Sites of one type upstream end up in one {@link Group}. */
public final class Site {
    /** The shallowest first, whatever the order of the input. */
    static final Comparator<Site> ORDER =
            Comparator.comparingInt((Site site) -> site.depth).thenComparing(site -> site.pathText);

    public enum Role {
        KIND,
        /** A named schema of an OpenAPI document. */
        COMPONENT,
        /** A kind's own spec or status, which is named after the kind. */
        PART,
        NESTED
    }

    /** A declared field. */
    public record Member(String name, Schema schema, ValueType type, boolean nullable) {}

    public final Role role;
    public final @Nullable Site parent;
    public final SchemaPath path;
    public final String pathText;
    public final int depth;
    public final Schema schema;
    public final @Nullable String description;

    /** What the place itself is called, in upper camel case and in the singular. */
    public final String word;

    /** Whether this is the items of a list or the values of a map. */
    public final boolean element;

    /** The name that the user gave the class here. */
    final @Nullable String pin;

    /** The class or enum that the lock has here. */
    final Outline.@Nullable Type locked;

    public final List<Member> members = new ArrayList<>();
    Bundle bundle = new Bundle(false);
    private @Nullable Group group;

    Site(
            Role role,
            @Nullable Site parent,
            SchemaPath path,
            Schema schema,
            @Nullable String description,
            String word,
            boolean element,
            @Nullable String pin,
            Outline.@Nullable Type locked) {
        this.role = role;
        this.parent = parent;
        this.path = path;
        this.pathText = path.toString();
        this.depth = parent == null ? 0 : parent.depth + 1;
        this.schema = schema;
        this.description = description;
        this.word = word;
        this.element = element;
        this.pin = pin;
        this.locked = locked;
    }

    public boolean isEnum() {
        return schema.type() == Schema.Type.STRING;
    }

    public Site root() {
        return parent == null ? this : parent.root();
    }

    public Group group() {
        return Objects.requireNonNull(group, "sites are merged before their groups are read");
    }

    void join(Group group) {
        this.group = group;
    }
}
