/** Writes the {@code DeepCopy} class. */
@NullMarked
package io.kindsmith.codegen.internal.copy;

import org.jspecify.annotations.NullMarked;
