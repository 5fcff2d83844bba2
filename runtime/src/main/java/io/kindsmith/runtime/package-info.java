/** The annotations that ask for generated code. */
@NullMarked
package io.kindsmith.runtime;

import org.jspecify.annotations.NullMarked;
