/** Runs Kindsmith beside its peers, and reports the figures. */
@NullMarked
package io.kindsmith.benchmarks;

import org.jspecify.annotations.NullMarked;
