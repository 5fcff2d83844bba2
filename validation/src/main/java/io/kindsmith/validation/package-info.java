/** Validates and defaults custom resources with no server. Start at {@link io.kindsmith.validation.CrdValidator}. */
@NullMarked
package io.kindsmith.validation;

import org.jspecify.annotations.NullMarked;
