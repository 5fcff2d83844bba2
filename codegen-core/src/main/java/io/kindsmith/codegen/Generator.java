package io.kindsmith.codegen;

import io.kindsmith.codegen.internal.emit.LicenceHeader;
import io.kindsmith.codegen.internal.emit.clients.ClientEmitter;
import io.kindsmith.codegen.internal.emit.clients.InformerEmitter;
import io.kindsmith.codegen.internal.emit.clients.ResourceEmitter;
import io.kindsmith.codegen.internal.emit.clients.SchemeEmitter;
import io.kindsmith.codegen.internal.emit.copy.DeepCopyEmitter;
import io.kindsmith.codegen.internal.emit.models.Models;
import io.kindsmith.codegen.internal.input.java.JavaInput;
import io.kindsmith.codegen.internal.input.java.JavaOptions;
import io.kindsmith.codegen.internal.input.schema.SchemaInput;
import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.KindSelection;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.names.ApiNamer;
import io.kindsmith.codegen.internal.shape.ModelOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads annotated types, CRDs and OpenAPI documents, and generates their clientset. */
public final class Generator {
    private Generator() {}

    /**
     * Generates into memory, and writes no file. The result depends only on the options and the contents of the files
     * they name. Runs may be concurrent.
     *
     * @throws GenerationException with every problem found in the input
     */
    public static GeneratedCode generate(GeneratorOptions options) throws GenerationException {
        Problems problems = new Problems();
        ApiNamer.checkPackageName(options.packageName, problems);
        SchemaInput schemas = SchemaInput.read(schemaFiles(options), problems);
        JavaInput classes = JavaInput.read(javaOptions(options), problems);
        List<Kind> kinds = KindSelection.select(
                classes.kinds(), schemas.kinds(), options.includeSchemaKinds, options.excludeKinds, problems);
        failOn(problems);

        Api api = ApiNamer.name(kinds, options.packageName, options.groupNames, options.classNames, problems);
        List<OutputFile> sources = new ArrayList<>(Models.generate(api, modelOptions(options), problems));
        failOn(problems);

        sources.addAll(DeepCopyEmitter.emit(api, classes.copyPlan()));
        sources.addAll(ClientEmitter.emit(api));
        sources.addAll(InformerEmitter.emit(api));
        sources.add(SchemeEmitter.emit(api));
        return new GeneratedCode(
                api.resources().stream().map(resource -> resource.kind().id()).toList(),
                byPath(sources, LicenceHeader.comment(options.header)),
                byPath(ResourceEmitter.emit(api, schemas.manifests()), ""));
    }

    private static List<InputFile> schemaFiles(GeneratorOptions options) {
        return options.schemaFiles.entrySet().stream()
                .map(file -> new InputFile(file.getValue(), file.getKey()))
                .toList();
    }

    private static JavaOptions javaOptions(GeneratorOptions options) {
        return new JavaOptions(
                options.baseDirectory,
                options.sourceRoots,
                options.encoding,
                options.classPath,
                options.builtIns,
                options.kindClasses,
                KindSelection.matching(options.excludeKinds),
                options.immutableTypes,
                options.copiers);
    }

    private static ModelOptions modelOptions(GeneratorOptions options) {
        return new ModelOptions(
                options.reuseKubernetesTypes,
                options.classNames,
                options.existingClasses,
                options.classPath,
                options.sourceRoots);
    }

    private static SortedMap<String, String> byPath(List<OutputFile> files, String header) {
        SortedMap<String, String> contents = new TreeMap<>();
        for (OutputFile file : files) {
            if (contents.put(file.path(), header + file.content()) != null) {
                throw new IllegalStateException("Two generated files are named " + file.path());
            }
        }
        return contents;
    }

    private static void failOn(Problems problems) throws GenerationException {
        if (!problems.isEmpty()) {
            throw new GenerationException(
                    problems.entries().stream().map(Problem::new).toList());
        }
    }
}
