package io.kindsmith.codegen.internal.pipeline;

import io.kindsmith.codegen.internal.input.java.JavaInput;
import io.kindsmith.codegen.internal.input.java.JavaOptions;
import io.kindsmith.codegen.internal.input.schema.SchemaInput;
import io.kindsmith.codegen.internal.lock.LockFile;
import io.kindsmith.codegen.internal.lock.LockUpdate;
import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.KindSelection;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.names.ApiNamer;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.shape.ModelOptions;
import io.kindsmith.codegen.internal.shape.Shape;
import io.kindsmith.codegen.internal.shape.naming.Shapes;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stages before the emitters, bound to a project's settings. Whoever needs a generated name gets it from here. */
public record Pipeline(
        String packageName,
        List<InputFile> schemaFiles,
        List<String> includeSchemaKinds,
        List<String> excludeKinds,
        Map<String, String> groupNames,
        JavaOptions javaOptions,
        ModelOptions modelOptions) {

    private static final int NAMED_FILES = 20;

    /** What the two front ends found, including the kinds that the settings leave out. */
    public record Input(JavaInput classes, SchemaInput schemas) {
        public List<Kind> kinds() {
            return Stream.concat(classes.kinds().stream(), schemas.kinds().stream())
                    .toList();
        }
    }

    public Input read(Problems problems) {
        ApiNamer.checkPackageName(packageName, problems);
        SchemaInput schemas = SchemaInput.read(schemaFiles, problems);
        return new Input(JavaInput.read(javaOptions, problems), schemas);
    }

    /** Returns the kinds to generate for, of which there must be some. */
    public List<Kind> select(Input input, Problems problems) {
        List<Kind> selected = select(input.kinds(), problems);
        if (selected.isEmpty() && problems.isEmpty()) {
            problems.add(
                    Position.of("configuration"),
                    "NothingToGenerate",
                    input.kinds().isEmpty()
                            ? "found no kinds: annotate a type with @GenClient, put a CRD or an XRD in a .yaml, .yml or"
                                    + " .json file in the crdDirectory (src/main/crds by default), or name builtIns"
                                    + passedOver(input.schemas().passedOver())
                            : "includeSchemaKinds and excludeKinds leave no kinds: loosen them");
        }
        return selected;
    }

    private static String passedOver(Map<String, String> reasons) {
        String named = reasons.entrySet().stream()
                .limit(NAMED_FILES)
                .map(file -> file.getKey() + ", which " + file.getValue())
                .collect(Collectors.joining("; "));
        int more = reasons.size() - NAMED_FILES;
        return reasons.isEmpty() ? "" : ". Passed over " + named + (more > 0 ? "; and " + more + " more" : "");
    }

    /** Returns those of the kinds that the settings leave. */
    public List<Kind> select(List<Kind> kinds, Problems problems) {
        return KindSelection.select(kinds, includeSchemaKinds, excludeKinds, problems);
    }

    /** Names the packages, clients and accessors of the selected kinds, keeping what {@code locked} has. */
    public Api name(List<Kind> selected, Outline locked, Problems problems) {
        return ApiNamer.name(selected, packageName, groupNames, modelOptions.classNames(), locked, problems);
    }

    /** Finds and names the models of the kinds that come from a schema. */
    public List<Shape> shapes(Api api, Problems problems) {
        return Shapes.of(api, modelOptions, problems);
    }

    /** Records the names in the lock that they were made with. {@code otherPackages} are the module's other roots. */
    public LockUpdate lock(LockFile lock, Api api, List<Shape> shapes, Set<String> otherPackages) {
        return LockUpdate.of(lock, api, shapes, groupNames, modelOptions, otherPackages);
    }
}
