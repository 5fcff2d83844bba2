/** What controllers need of informers beyond their API. It may change at any time. */
@NullMarked
package io.kindsmith.runtime.cache.internal;

import org.jspecify.annotations.NullMarked;
