/** What the client shares with the rest of the runtime. Not part of the public API. */
@NullMarked
package io.kindsmith.runtime.client.internal;

import org.jspecify.annotations.NullMarked;
