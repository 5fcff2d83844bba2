package io.kindsmith.codegen.internal.input.java;

import io.kindsmith.codegen.internal.input.java.copy.CopyPlanner;
import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.NewerClass;
import io.kindsmith.codegen.internal.input.java.javac.SourceFile;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaCompiler;

/** The part of the read that needs a compiler. A Java runtime without one never loads this class. */
final class AnnotatedTypes {
    private static final Position SETTING = Position.of("kindClasses");

    private AnnotatedTypes() {}

    static JavaInput read(
            JavaCompiler compiler, List<SourceFile> sources, JavaOptions options, Fabric8 fabric8, Problems problems)
            throws IOException {
        try (Compilation compilation = new Compilation(compiler, sources, options.classPath())) {
            for (SourceFile source : sources) {
                Problems.Entry error = compilation.syntaxError(source);
                if (error != null && SourceFiles.usesGenClient(source)) {
                    problems.add(error.position(), error.tag(), error.message());
                }
            }
            KindReader reader = new KindReader(compilation, fabric8, problems);
            Problems warnings = new Problems();
            CopyPlanner planner =
                    new CopyPlanner(compilation, options.immutableTypes(), options.copiers(), problems, warnings);
            JacksonMismatches jackson = new JacksonMismatches(compilation, planner::isOverridden, problems, warnings);
            List<Kind> kinds = new ArrayList<>();
            for (TypeElement type : candidates(compilation, options, problems)) {
                Position position = compilation.position(type, SETTING);
                Problems.Entry error = compilation.syntaxError(compilation.file(type));
                if (error != null) {
                    problems.add(error.position(), error.tag(), error.message());
                } else if (reader.canBeKind(type, position)) {
                    Optional<Kind> kind = reader.read(type, position);
                    kind.ifPresent(kinds::add);
                    if (kind.filter(options.excluded()).isEmpty()) {
                        planner.addKind(type, position);
                        jackson.check(type, position);
                    }
                }
            }
            return new JavaInput(
                    kinds,
                    planner.plan(),
                    warnings.entries().stream().map(Problems.Entry::toString).toList());
        }
    }

    private static Set<TypeElement> candidates(Compilation compilation, JavaOptions options, Problems problems) {
        Set<TypeElement> candidates = new LinkedHashSet<>();
        for (TypeElement type : compilation.declaredTypes()) {
            if (Annotation.isOn(type, KindReader.GEN_CLIENT)) {
                candidates.add(type);
            } else if (compilation.hasUnresolvedAnnotation(type, "GenClient")) {
                problems.add(
                        compilation.position(type, SETTING),
                        "UnresolvedAnnotation",
                        "@GenClient on " + type.getSimpleName() + " cannot be resolved: "
                                + (compilation.find(KindReader.GEN_CLIENT) == null
                                        ? "add the dependency io.kindsmith:kindsmith-runtime"
                                        : "import " + KindReader.GEN_CLIENT));
            }
        }
        for (String name : options.kindClasses()) {
            TypeElement type = compilation.find(name.strip());
            Optional<NewerClass> newer = type == null ? compilation.findNewer(name.strip()) : Optional.empty();
            if (newer.isPresent()) {
                problems.add(SETTING, NewerClass.TAG, newer.get().message());
            } else if (type == null) {
                problems.add(
                        SETTING,
                        "UnknownClass",
                        "there is no class \"" + name + "\": give its qualified name, and add its jar as a dependency");
            } else {
                candidates.add(type);
            }
        }
        return candidates;
    }
}
