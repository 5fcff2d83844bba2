package io.kindsmith.codegen.internal.workspace;

import java.util.Map;

/**
 * What one execution generated.
 *
 * @param kinds how many kinds
 * @param sources Java files, by path below the output folder
 * @param resources by path below the classes folder
 */
public record Generated(int kinds, Map<String, String> sources, Map<String, String> resources) {}
