package io.kindsmith.codegen.internal.workspace;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Where one execution's output goes. Paths are absolute and normalised.
 *
 * @param base the project's folder
 * @param build the folder that a clean build deletes
 * @param sources where Java files go
 * @param classes where they are compiled to, and where resources go
 * @param sourceRoots the folders that the project compiles
 * @param packageName identifies the execution among those of its module
 * @param otherPackages the packages of the module's other executions, whose files are left alone
 */
public record Layout(
        Path base,
        Path build,
        Path sources,
        Path classes,
        List<Path> sourceRoots,
        String packageName,
        Set<String> otherPackages) {

    Path state() {
        return build.resolve("kindsmith");
    }

    /** Returns whether a clean build deletes this folder, so that nobody keeps work in it. */
    public boolean isDisposable(Path folder) {
        return folder.startsWith(build);
    }
}
