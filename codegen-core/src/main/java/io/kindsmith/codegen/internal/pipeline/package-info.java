/** The stages from the input to Java names, which generating and scaffolding share. */
@NullMarked
package io.kindsmith.codegen.internal.pipeline;

import org.jspecify.annotations.NullMarked;
