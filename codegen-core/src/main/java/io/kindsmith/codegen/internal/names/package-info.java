/** Decides the Java names of packages, kinds and accessors. */
@NullMarked
package io.kindsmith.codegen.internal.names;

import org.jspecify.annotations.NullMarked;
