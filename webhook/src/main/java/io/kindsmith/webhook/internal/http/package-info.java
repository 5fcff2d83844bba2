/** The HTTPS server and its certificate. */
@NullMarked
package io.kindsmith.webhook.internal.http;

import org.jspecify.annotations.NullMarked;
