/** The kinds and their schemas: pruning, defaulting and validation. */
@NullMarked
package io.kindsmith.testkit.internal.schema;

import org.jspecify.annotations.NullMarked;
