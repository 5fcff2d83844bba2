/** Plans and writes a new project, or a new kind in one. */
@NullMarked
package io.kindsmith.codegen.internal.scaffold;

import org.jspecify.annotations.NullMarked;
