/** The kinds and their schemas, and what decoding does to an object. */
@NullMarked
package io.kindsmith.testkit.internal.schema;

import org.jspecify.annotations.NullMarked;
