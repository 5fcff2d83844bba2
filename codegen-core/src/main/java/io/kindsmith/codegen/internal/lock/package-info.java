/** Reads and writes {@code kindsmith.lock}, and finds the changes that would break a caller. */
@NullMarked
package io.kindsmith.codegen.internal.lock;

import org.jspecify.annotations.NullMarked;
