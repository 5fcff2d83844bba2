/** The programs that are measured, each in a JVM and on a class path of its own. */
@NullMarked
package io.kindsmith.benchmarks.child;

import org.jspecify.annotations.NullMarked;
