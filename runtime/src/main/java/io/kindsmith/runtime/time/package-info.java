/** The clock that every wait in the runtime goes through, so that tests can step it. */
@NullMarked
package io.kindsmith.runtime.time;

import org.jspecify.annotations.NullMarked;
