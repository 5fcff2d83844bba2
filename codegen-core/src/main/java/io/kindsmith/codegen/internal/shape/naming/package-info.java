/** Names the classes, fields and enum constants of models. */
@NullMarked
package io.kindsmith.codegen.internal.shape.naming;

import org.jspecify.annotations.NullMarked;
