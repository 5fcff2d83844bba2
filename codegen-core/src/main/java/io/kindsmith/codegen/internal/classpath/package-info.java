/** The user's compile class path, and how to tell fabric8's part of it. */
@NullMarked
package io.kindsmith.codegen.internal.classpath;

import org.jspecify.annotations.NullMarked;
