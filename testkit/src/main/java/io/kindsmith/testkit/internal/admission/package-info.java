/** Which admission webhooks a write meets, and what their answers do to it. */
@NullMarked
package io.kindsmith.testkit.internal.admission;

import org.jspecify.annotations.NullMarked;
