package io.kindsmith.codegen.internal.classpath;

import java.lang.module.FindException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Finds the packages whose private fields are out of reach when their jar is on the module path. */
public final class ClosedPackages {
    private ClosedPackages() {}

    public static Set<String> of(Iterable<? extends Path> classPath) {
        Set<String> closed = new HashSet<>();
        for (Path entry : classPath) {
            for (ModuleReference module : modules(entry)) {
                ModuleDescriptor descriptor = module.descriptor();
                if (!descriptor.isAutomatic() && !descriptor.isOpen()) {
                    closed.addAll(descriptor.packages());
                    descriptor.opens().stream()
                            .filter(opens -> !opens.isQualified())
                            .forEach(opens -> closed.remove(opens.source()));
                }
            }
        }
        return closed;
    }

    private static Set<ModuleReference> modules(Path entry) {
        if (Files.isDirectory(entry) && !Files.exists(entry.resolve("module-info.class"))) {
            return Set.of();
        }
        try {
            return ModuleFinder.of(entry).findAll();
        } catch (FindException noModule) {
            return Set.of();
        }
    }
}
