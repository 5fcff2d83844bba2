/** Calls to webhooks, and the conversion protocol. */
@NullMarked
package io.kindsmith.testkit.internal.webhook;

import org.jspecify.annotations.NullMarked;
