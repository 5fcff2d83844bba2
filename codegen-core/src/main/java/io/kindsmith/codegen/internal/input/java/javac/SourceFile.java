package io.kindsmith.codegen.internal.input.java.javac;

import java.nio.file.Path;

/**
 * One of the module's Java files.
 *
 * @param name what messages call it
 */
public record SourceFile(Path path, String name, String text) {}
