package io.kindsmith.codegen.internal.input.schema;

import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.yaml.internal.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * What a set of CRDs, XRDs and OpenAPI documents defines. Nothing in it depends on the order or the encoding of the files.
 *
 * @param kinds each version of each CRD, served or not, and each resource of an OpenAPI document, in the order of their
 *     ids, of which no two are the same
 * @param manifests each CRD as a resource that can be applied to a cluster, by {@code plural.group}
 * @param fromXrds the names of the CRDs that Crossplane makes of the XRDs
 * @param passedOver if there are no kinds, why each file gave none, by its name
 */
public record SchemaInput(
        List<Kind> kinds, Map<String, OutputFile> manifests, Set<String> fromXrds, Map<String, String> passedOver) {

    /** Reads the files, passing over documents of other kinds. If it adds to {@code problems}, the result is partial. */
    public static SchemaInput read(List<InputFile> files, Problems problems) {
        return read(files, problems, Catalog::finish, new SchemaInput(List.of(), Map.of(), Set.of(), Map.of()));
    }

    /** Reads and checks the files as {@link #read} does, and returns the CRDs' documents by {@code plural.group}. */
    public static Map<String, Node> readCrds(List<InputFile> files, Problems problems) {
        return read(files, problems, Catalog::finishCrds, Map.of());
    }

    private static <T> T read(List<InputFile> files, Problems problems, Function<Catalog, T> finish, T nothing) {
        List<InputFile> sorted = files.stream()
                .filter(file -> !isAppleDouble(file))
                .sorted(Comparator.comparing(InputFile::name))
                .toList();
        try {
            return finish.apply(readAll(sorted, problems));
        } catch (OutOfMemoryError e) {
            // All that was read is garbage by now, so there is room to say so.
            InputFile largest = Collections.max(sorted, Comparator.comparingLong(SchemaInput::size));
            problems.add(
                    Position.of(largest.name()),
                    "OutOfMemory",
                    "the input, of which this is the largest file, does not fit in a heap of "
                            + (Runtime.getRuntime().maxMemory() >> 20)
                            + " MB: raise the build's -Xmx, or leave out the CRDs that you do not need");
            return nothing;
        }
    }

    /**
     * Reads a CRD's schema, whose faults were reported before, for making up a valid object. It follows the first branch
     * of each {@code oneOf} and {@code anyOf}, and has {@code example}, {@code not} and the CEL rules as keywords.
     */
    public static Schema firstBranches(Node schema) {
        return new SchemaReader(null, SchemaCombiner.FIRST_BRANCH).read(Cursor.root(schema, "", new Problems()), false);
    }

    private static Catalog readAll(List<InputFile> files, Problems problems) {
        Catalog catalog = new Catalog(problems);
        for (InputFile file : files) {
            catalog.addFile(file.name(), InputFiles.read(file, problems));
        }
        return catalog;
    }

    private static long size(InputFile file) {
        try {
            return Files.size(file.path());
        } catch (IOException e) {
            return 0;
        }
    }

    /** macOS puts a file's attributes in a binary {@code ._name} beside it, in archives and on foreign disks. */
    private static boolean isAppleDouble(InputFile file) {
        return String.valueOf(file.path().getFileName()).startsWith("._");
    }
}
