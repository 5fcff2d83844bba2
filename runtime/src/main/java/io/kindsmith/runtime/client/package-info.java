/** Typed requests to the API server, with their options and failures. */
@NullMarked
package io.kindsmith.runtime.client;

import org.jspecify.annotations.NullMarked;
