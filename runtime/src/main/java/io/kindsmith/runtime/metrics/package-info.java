/** Where the runtime reports its measurements. */
@NullMarked
package io.kindsmith.runtime.metrics;

import org.jspecify.annotations.NullMarked;
