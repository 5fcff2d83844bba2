package io.kindsmith.codegen.internal.input.java;

import io.kindsmith.codegen.internal.model.Kind;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Where to find kinds that already have a class.
 *
 * @param baseDirectory what positions are relative to
 * @param classPath the module's dependencies; not its own output folder, whose classes may be out of date
 * @param builtIns patterns for fabric8's kinds
 * @param kindClasses qualified names of kinds in a dependency, annotated or not
 * @param excluded the kinds that will get no code, so it does not matter whether they clash or can be copied
 * @param immutableTypes qualified names of classes whose objects a copy may share
 * @param copiers methods written as {@code com.acme.Copiers#method}, by the name of the class that each copies
 */
public record JavaOptions(
        Path baseDirectory,
        List<Path> sourceRoots,
        Charset encoding,
        List<Path> classPath,
        List<String> builtIns,
        List<String> kindClasses,
        Predicate<Kind> excluded,
        List<String> immutableTypes,
        Map<String, String> copiers) {}
