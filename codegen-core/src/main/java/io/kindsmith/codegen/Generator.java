package io.kindsmith.codegen;

import io.kindsmith.codegen.internal.emit.LicenceHeader;
import io.kindsmith.codegen.internal.emit.clients.ClientEmitter;
import io.kindsmith.codegen.internal.emit.clients.InformerEmitter;
import io.kindsmith.codegen.internal.emit.clients.ResourceEmitter;
import io.kindsmith.codegen.internal.emit.clients.SchemeEmitter;
import io.kindsmith.codegen.internal.emit.copy.DeepCopyEmitter;
import io.kindsmith.codegen.internal.emit.models.Models;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.pipeline.Pipeline;
import io.kindsmith.codegen.internal.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads annotated types, CRDs and OpenAPI documents, and generates their clientset. */
public final class Generator {
    private Generator() {}

    /**
     * Generates into memory, and writes no file. The result depends only on the options and the contents of the files
     * they name, so it uses no lock: {@link Workspace} does. Runs may be concurrent.
     *
     * @throws GenerationException with every problem found in the input
     */
    public static GeneratedCode generate(GeneratorOptions options) throws GenerationException {
        return emit(name(options.pipeline(options.classPath), Outline.empty()), options.header);
    }

    /** The input with all its Java names. */
    record Named(Pipeline pipeline, Pipeline.Input input, Api api, List<Shape> shapes) {}

    static Named name(Pipeline pipeline, Outline locked) throws GenerationException {
        Problems problems = new Problems();
        Pipeline.Input input = pipeline.read(problems);
        List<Kind> kinds = pipeline.select(input, problems);
        GenerationException.throwIfAny(problems);

        Api api = pipeline.name(kinds, locked, problems);
        List<Shape> shapes = pipeline.shapes(api, problems);
        GenerationException.throwIfAny(problems);
        return new Named(pipeline, input, api, shapes);
    }

    static GeneratedCode emit(Named named, String header) {
        Api api = named.api();
        Pipeline.Input input = named.input();
        List<OutputFile> sources = new ArrayList<>(Models.emit(api, named.shapes()));
        sources.addAll(DeepCopyEmitter.emit(api, input.classes().copyPlan()));
        sources.addAll(ClientEmitter.emit(api));
        sources.addAll(InformerEmitter.emit(api));
        sources.add(SchemeEmitter.emit(api));
        return new GeneratedCode(
                api.resources().stream().map(resource -> resource.kind().id()).toList(),
                byPath(sources, LicenceHeader.comment(header)),
                byPath(ResourceEmitter.emit(api, input.schemas().manifests()), ""),
                input.classes().warnings());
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
}
