/** The generator's entry point, for build tools. */
@NullMarked
package io.kindsmith.codegen;

import org.jspecify.annotations.NullMarked;
