/** Compares a project's CRDs with an earlier release's. It reads the documents themselves, so it sees every keyword. */
@NullMarked
package io.kindsmith.codegen.internal.compat;

import org.jspecify.annotations.NullMarked;
