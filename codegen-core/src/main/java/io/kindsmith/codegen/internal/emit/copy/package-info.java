/** Writes the {@code DeepCopy} class. */
@NullMarked
package io.kindsmith.codegen.internal.emit.copy;

import org.jspecify.annotations.NullMarked;
