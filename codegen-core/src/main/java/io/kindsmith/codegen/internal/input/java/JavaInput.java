package io.kindsmith.codegen.internal.input.java;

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
 */
public record JavaInput(List<Kind> kinds, CopyPlan copyPlan) {

    /** Reads the input. The compiler is started only for annotated types and for settings that name classes. */
    public static JavaInput read(JavaOptions options, Problems problems) {
        List<SourceFile> sources = SourceFiles.read(options, problems);
        try (Fabric8 fabric8 = new Fabric8(options.classPath())) {
            List<Kind> kinds = new ArrayList<>(BuiltInKinds.select(options.builtIns(), fabric8, problems));
            CopyPlan copyPlan = CopyPlan.EMPTY;
            Optional<Position> need = needForCompiler(options, sources);
            if (need.isPresent()) {
                JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
                if (compiler == null) {
                    problems.add(
                            need.get(),
                            "NoCompiler",
                            "reading Java types needs a compiler, and this Java runtime has none: set JAVA_HOME to a JDK");
                } else {
                    JavaInput read = AnnotatedTypes.read(compiler, sources, options, fabric8, problems);
                    kinds.addAll(read.kinds());
                    copyPlan = read.copyPlan();
                }
            }
            List<Kind> wanted = KindConflicts.without(
                    kinds.stream().filter(options.excluded().negate()).toList(), problems);
            return new JavaInput(
                    Stream.concat(wanted.stream(), kinds.stream().filter(options.excluded()))
                            .toList(),
                    copyPlan);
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
