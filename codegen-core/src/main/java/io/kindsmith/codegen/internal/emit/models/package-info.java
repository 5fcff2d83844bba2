/** Writes shapes out as Java: a class with a builder for each object, and an enum for each list of strings. */
@NullMarked
package io.kindsmith.codegen.internal.emit.models;

import org.jspecify.annotations.NullMarked;
