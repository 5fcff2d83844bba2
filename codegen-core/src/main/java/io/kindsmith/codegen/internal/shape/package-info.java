/** Turns schemas into the classes to generate: which there are, what they hold, and what everything is called. */
@NullMarked
package io.kindsmith.codegen.internal.shape;

import org.jspecify.annotations.NullMarked;
