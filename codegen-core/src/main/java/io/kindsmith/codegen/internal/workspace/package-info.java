/** Fingerprints the input, and brings the files on disk into step with what was generated. */
@NullMarked
package io.kindsmith.codegen.internal.workspace;

import org.jspecify.annotations.NullMarked;
