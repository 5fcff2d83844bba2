package io.kindsmith.codegen.internal.shape.reuse;

import com.palantir.javapoet.ClassName;
import java.util.List;

/**
 * A class that is used instead of a generated one.
 *
 * @param fabric8 whether it is one of fabric8's models, and not the user's own
 * @param requiredLists the paths of the lists within it that must be written even when empty
 * @param requiredMaps the same for maps
 */
public record ExistingClass(ClassName type, boolean fabric8, List<String> requiredLists, List<String> requiredMaps) {

    /** Returns this class for a field that is also used as {@code other}: only what both require is always written. */
    public ExistingClass alsoFor(ExistingClass other) {
        return new ExistingClass(
                type,
                fabric8,
                requiredLists.stream().filter(other.requiredLists::contains).toList(),
                requiredMaps.stream().filter(other.requiredMaps::contains).toList());
    }
}
