package io.kindsmith.maven;

import org.jspecify.annotations.Nullable;

/** A {@code <groupName>}: the short name of an API group. */
public final class GroupName {
    @Nullable
    String group;

    @Nullable
    String name;
}
