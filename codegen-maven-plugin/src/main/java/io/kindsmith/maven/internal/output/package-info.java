/** Brings the files on disk into step with what was generated. Knows nothing of Maven. */
@NullMarked
package io.kindsmith.maven.internal.output;

import org.jspecify.annotations.NullMarked;
