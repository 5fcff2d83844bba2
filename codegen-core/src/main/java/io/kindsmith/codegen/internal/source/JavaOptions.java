package io.kindsmith.codegen.internal.source;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Where to find kinds that already have a class.
 *
 * @param baseDirectory what positions are relative to
 * @param classPath the module's dependencies; not its own output folder, whose classes may be out of date
 * @param builtIns patterns for fabric8's kinds
 * @param kindClasses qualified names of kinds in a dependency, annotated or not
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
        List<String> immutableTypes,
        Map<String, String> copiers) {}
