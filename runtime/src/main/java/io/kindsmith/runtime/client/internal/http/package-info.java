/** Response bodies and connection pools, on fabric8's HTTP client. Not part of the public API. */
@NullMarked
package io.kindsmith.runtime.client.internal.http;

import org.jspecify.annotations.NullMarked;
