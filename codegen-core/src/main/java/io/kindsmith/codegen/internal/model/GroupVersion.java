package io.kindsmith.codegen.internal.model;

import java.util.Comparator;

/** An API group, empty for the core group, and one of its versions. */
public record GroupVersion(String group, String version) implements Comparable<GroupVersion> {
    private static final Comparator<GroupVersion> ORDER =
            Comparator.comparing(GroupVersion::group).thenComparing(GroupVersion::version);

    @Override
    public int compareTo(GroupVersion other) {
        return ORDER.compare(this, other);
    }

    /** Returns this as an object's {@code apiVersion}. */
    @Override
    public String toString() {
        return group.isEmpty() ? version : group + "/" + version;
    }
}
