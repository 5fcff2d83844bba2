/** Brings the files on disk into step with what was generated. Knows nothing of Maven. */
@NullMarked
package io.kindsmith.codegen.internal.workspace;

import org.jspecify.annotations.NullMarked;
