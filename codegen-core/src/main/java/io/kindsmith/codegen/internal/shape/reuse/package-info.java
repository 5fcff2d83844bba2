/** Finds classes that need not be generated: fabric8's, and the user's own. */
@NullMarked
package io.kindsmith.codegen.internal.shape.reuse;

import org.jspecify.annotations.NullMarked;
