/** The licence header. Each subpackage writes one kind of output. */
@NullMarked
package io.kindsmith.codegen.internal.emit;

import org.jspecify.annotations.NullMarked;
