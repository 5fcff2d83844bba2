/** The patch formats, and server-side apply with its field ownership. */
@NullMarked
package io.kindsmith.testkit.internal.patch;

import org.jspecify.annotations.NullMarked;
