/** Writes the clientset, the listers, the informers and the scheme. */
@NullMarked
package io.kindsmith.codegen.internal.emit.clients;

import org.jspecify.annotations.NullMarked;
