package io.kindsmith.codegen.internal.model;

import java.nio.file.Path;

/**
 * A file to read, which may lie inside a jar.
 *
 * @param name what messages call it; the same wherever the project is checked out
 */
public record InputFile(Path path, String name) {}
