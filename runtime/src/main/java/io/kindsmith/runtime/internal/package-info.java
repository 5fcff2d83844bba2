/** What keeps decoded objects small. It is public only so that other packages can call it, and may change at any time. */
@NullMarked
package io.kindsmith.runtime.internal;

import org.jspecify.annotations.NullMarked;
