/** What the classes generated from a schema are built on. */
@NullMarked
package io.kindsmith.runtime.model;

import org.jspecify.annotations.NullMarked;
