/** Serves the API over HTTP, and lets a test intercept requests. */
@NullMarked
package io.kindsmith.testkit.internal.http;

import org.jspecify.annotations.NullMarked;
