/** What keeps cached objects small. It is public only for other packages, and may change at any time. */
@NullMarked
package io.kindsmith.runtime.internal.compact;

import org.jspecify.annotations.NullMarked;
