package io.kindsmith.codegen.internal.schema;

import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.yaml.Documents;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * What a set of CRDs and OpenAPI documents defines. Nothing in it depends on the order or the encoding of the files.
 *
 * @param kinds each version of each CRD, served or not, and each resource of an OpenAPI document, in the order of their
 *     ids, of which no two are the same
 * @param manifests each CRD as a resource that can be applied to a cluster, by {@code plural.group}
 */
public record SchemaInput(List<Kind> kinds, Map<String, OutputFile> manifests) {

    /** Reads the files, passing over documents of other kinds. If it adds to {@code problems}, the result is partial. */
    public static SchemaInput read(List<InputFile> files, Problems problems) {
        Catalog catalog = new Catalog(problems);
        files.stream()
                .filter(file -> !isAppleDouble(file))
                .sorted(Comparator.comparing(InputFile::name))
                .forEach(file -> Documents.read(file, problems).forEach(catalog::add));
        return catalog.finish();
    }

    /** macOS puts a file's attributes in a binary {@code ._name} beside it, in archives and on foreign disks. */
    private static boolean isAppleDouble(InputFile file) {
        return String.valueOf(file.path().getFileName()).startsWith("._");
    }
}
