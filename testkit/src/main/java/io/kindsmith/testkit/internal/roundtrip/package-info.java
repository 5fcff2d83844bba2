/** The round-trip check of a conversion: objects made from a schema, and what became of them. */
@NullMarked
package io.kindsmith.testkit.internal.roundtrip;

import org.jspecify.annotations.NullMarked;
