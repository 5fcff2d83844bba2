/** Works out how each class is copied, or why it cannot be. */
@NullMarked
package io.kindsmith.codegen.internal.copy.plan;

import org.jspecify.annotations.NullMarked;
