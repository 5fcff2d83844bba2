/** Records objects from a real API server, and replays them on loopback. */
@NullMarked
package io.kindsmith.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
