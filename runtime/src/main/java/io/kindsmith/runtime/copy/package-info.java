/** Deep copies: a copy equals its source, shares nothing mutable with it, and keeps null apart from empty. */
@NullMarked
package io.kindsmith.runtime.copy;

import org.jspecify.annotations.NullMarked;
