package io.kindsmith.codegen;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A module that code is generated into, as the build tool knows it. Relative paths start at the base directory. */
public interface BuildModule {

    /** Returns the folder that a clean build deletes. The record of what was generated is kept there. */
    Path buildDirectory();

    /** Returns where Java files go. It may hold the user's own code too. */
    Path outputDirectory();

    /** Returns where Java files are compiled to, and where resources go. */
    Path classesDirectory();

    /** Returns the folders that the module compiles. */
    List<Path> sourceRoots();

    /** Returns the generator's own jars, so that a new build of it generates again even under the same version. */
    List<Path> generatorClassPath();

    /** Returns the other packages that are generated in this module. Their files are left alone. */
    default Set<String> otherPackages() {
        return Set.of();
    }

    /** Returns the packages that only other builds of this module generate, as under a profile. The lock keeps them. */
    default Set<String> inactivePackages() {
        return Set.of();
    }

    /** Returns the dependencies, direct or not, that the options' class path lacks because they are not compiled yet. */
    default List<SourceDependency> sourceDependencies() {
        return List.of();
    }

    /** Returns the user's files that the build copies to this path below the classes directory, even if excluded. */
    default List<Path> findResources(String path) {
        return List.of();
    }

    /** Keeps the build from copying the user's resources to this path: they have been merged into a generated file. */
    default void excludeResources(String path) {}

    /** Is called after each file that is written or deleted. */
    default void fileChanged(Path file) {}
}
