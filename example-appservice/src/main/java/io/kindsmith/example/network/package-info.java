/** A controller put together by hand, from an informer, a work queue and threads. */
@NullMarked
package io.kindsmith.example.network;

import org.jspecify.annotations.NullMarked;
