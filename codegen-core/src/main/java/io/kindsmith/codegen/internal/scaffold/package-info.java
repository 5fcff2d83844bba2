/** Plans and writes a new project, or a new kind in one. It knows nothing of Maven. */
@NullMarked
package io.kindsmith.codegen.internal.scaffold;

import org.jspecify.annotations.NullMarked;
