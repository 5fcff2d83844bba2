/** What the front ends read and the emitters write from: immutable, with positions. */
@NullMarked
package io.kindsmith.codegen.internal.model;

import org.jspecify.annotations.NullMarked;
