/** The Java names and types that a lock records. They seed naming, finding and merging. */
@NullMarked
package io.kindsmith.codegen.internal.outline;

import org.jspecify.annotations.NullMarked;
