/** Reads kinds that already have a class: annotated types, classes in jars, and fabric8's built-in kinds. */
@NullMarked
package io.kindsmith.codegen.internal.input.java;

import org.jspecify.annotations.NullMarked;
