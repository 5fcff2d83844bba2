/** The threads and timers that informers run on. Not API: anything here may change in any release. */
@NullMarked
package io.kindsmith.runtime.internal.concurrent;

import org.jspecify.annotations.NullMarked;
