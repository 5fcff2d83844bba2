package io.kindsmith.codegen;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;

/** The result of a run, in memory. Paths are relative, with forward slashes, and contents are written as UTF-8. */
public final class GeneratedCode {
    private final List<String> kinds;
    private final SortedMap<String, String> sources;
    private final SortedMap<String, String> resources;
    private final List<String> warnings;

    GeneratedCode(
            List<String> kinds,
            SortedMap<String, String> sources,
            SortedMap<String, String> resources,
            List<String> warnings) {
        this.kinds = List.copyOf(kinds);
        this.sources = Collections.unmodifiableSortedMap(sources);
        this.resources = Collections.unmodifiableSortedMap(resources);
        this.warnings = List.copyOf(warnings);
    }

    /** Returns the kinds that got a client, such as {@code apps/v1/Deployment}. */
    public List<String> kinds() {
        return kinds;
    }

    /** Returns the Java files, by their path below a source root. */
    public SortedMap<String, String> sources() {
        return sources;
    }

    /** Returns the files that belong beside the compiled classes: the CRDs, and fabric8's list of kinds. */
    public SortedMap<String, String> resources() {
        return resources;
    }

    /** Returns what may give a wrong result, each as {@code file:line:column: [Tag] message}. */
    public List<String> warnings() {
        return warnings;
    }
}
