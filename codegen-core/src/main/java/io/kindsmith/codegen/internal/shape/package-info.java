/** Finds the places in schemas that need a class, and merges those that can share one. */
@NullMarked
package io.kindsmith.codegen.internal.shape;

import org.jspecify.annotations.NullMarked;
