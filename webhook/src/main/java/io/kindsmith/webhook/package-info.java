/** Conversion and admission webhooks, served by a manager. */
@NullMarked
package io.kindsmith.webhook;

import org.jspecify.annotations.NullMarked;
