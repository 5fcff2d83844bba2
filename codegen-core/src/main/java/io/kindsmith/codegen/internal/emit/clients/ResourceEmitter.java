package io.kindsmith.codegen.internal.emit.clients;

import io.kindsmith.codegen.internal.classpath.Fabric8Names;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.names.Api;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Writes what goes into a client jar beside the classes. */
public final class ResourceEmitter {
    private ResourceEmitter() {}

    /** Returns the CRDs of the kinds in {@code api}, and the file that registers their classes with fabric8. */
    public static List<OutputFile> emit(Api api, Map<String, OutputFile> manifests) {
        List<OutputFile> files = new ArrayList<>(api.resources().stream()
                .map(Api.Resource::kind)
                .filter(kind -> kind.definition() instanceof Definition.FromSchema)
                .map(kind -> kind.plural() + "." + kind.groupVersion().group())
                .distinct()
                .map(manifests::get)
                .filter(Objects::nonNull)
                .toList());
        String classes = api.resources().stream()
                .filter(resource -> !(resource.kind().definition() instanceof Definition.FromClass existing)
                        || existing.registrable())
                .map(resource -> resource.type().reflectionName() + "\n")
                .sorted()
                .collect(Collectors.joining());
        if (!classes.isEmpty()) {
            files.add(new OutputFile(Fabric8Names.SERVICE_FILE, classes));
        }
        return files;
    }
}
