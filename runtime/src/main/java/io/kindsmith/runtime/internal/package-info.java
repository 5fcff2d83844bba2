/** Helpers that several packages share. It is public only for other packages, and may change at any time. */
@NullMarked
package io.kindsmith.runtime.internal;

import org.jspecify.annotations.NullMarked;
