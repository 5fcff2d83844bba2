/** Requests, errors and JSON trees, as they go over the wire. */
@NullMarked
package io.kindsmith.testkit.internal.wire;

import org.jspecify.annotations.NullMarked;
