/** Works out how each class is copied, or why it cannot be. */
@NullMarked
package io.kindsmith.codegen.internal.input.java.copy;

import org.jspecify.annotations.NullMarked;
