/** Asks the JDK's compiler about classes that are not compiled yet. */
@NullMarked
package io.kindsmith.codegen.internal.input.java.javac;

import org.jspecify.annotations.NullMarked;
