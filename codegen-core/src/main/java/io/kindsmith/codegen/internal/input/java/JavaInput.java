package io.kindsmith.codegen.internal.input.java;

import io.kindsmith.codegen.internal.classpath.Fabric8Versions;
import io.kindsmith.codegen.internal.input.java.javac.SourceFile;
import io.kindsmith.codegen.internal.model.CopyPlan;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * The kinds that already have a class, and how their objects are copied.
 *
 * @param kinds no two of which have one id, unless they are excluded
 * @param warnings what may give a wrong result, but need not; each with its place and tag
 */
public record JavaInput(List<Kind> kinds, CopyPlan copyPlan, List<String> warnings) {

    /** Reads the input. The compiler is started only for annotated types and for settings that name classes. */
    public static JavaInput read(JavaOptions options, Problems problems) {
        List<SourceFile> sources = SourceFiles.read(options, problems);
        try (Fabric8 fabric8 = new Fabric8(options.classPath())) {
            Optional<String> unsupported = Fabric8Versions.whyUnsupported(options.classPath());
            if (unsupported.isPresent()) {
                problems.add(Position.of("dependencies"), "UnsupportedFabric8", unsupported.get());
                return new JavaInput(List.of(), CopyPlan.EMPTY, List.of());
            }
            List<Kind> kinds = new ArrayList<>(BuiltInKinds.select(options.builtIns(), fabric8, problems));
            JavaInput annotated = new JavaInput(List.of(), CopyPlan.EMPTY, List.of());
            Optional<Position> need = needForCompiler(options, sources);
            if (need.isPresent()) {
                JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
                if (compiler == null) {
                    problems.add(
                            need.get(),
                            "NoCompiler",
                            "reading Java types needs a compiler, and this Java runtime has none: set JAVA_HOME to a JDK");
                } else {
                    annotated = AnnotatedTypes.read(compiler, sources, options, fabric8, problems);
                    kinds.addAll(annotated.kinds());
                }
            }
            List<Kind> wanted = KindConflicts.without(
                    kinds.stream().filter(options.excluded().negate()).toList(), problems);
            return new JavaInput(
                    Stream.concat(wanted.stream(), kinds.stream().filter(options.excluded()))
                            .toList(),
                    annotated.copyPlan(),
                    annotated.warnings());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the class path: " + e.getMessage(), e);
        }
    }

    private static Optional<Position> needForCompiler(JavaOptions options, List<SourceFile> sources) {
        Optional<SourceFile> annotated =
                sources.stream().filter(SourceFiles::usesGenClient).findFirst();
        if (annotated.isPresent()) {
            return annotated.map(file -> Position.of(file.name()));
        } else if (!options.kindClasses().isEmpty()) {
            return Optional.of(Position.of("kindClasses"));
        } else if (!options.immutableTypes().isEmpty()) {
            return Optional.of(Position.of("immutableTypes"));
        }
        return options.copiers().isEmpty() ? Optional.empty() : Optional.of(Position.of("copiers"));
    }
}
