/** Conversion of one object between two versions, and the data that is kept. */
@NullMarked
package io.kindsmith.webhook.internal.conversion;

import org.jspecify.annotations.NullMarked;
