/** The stored objects, their history and watches, and the kinds that are served. */
@NullMarked
package io.kindsmith.testkit.internal.storage;

import org.jspecify.annotations.NullMarked;
