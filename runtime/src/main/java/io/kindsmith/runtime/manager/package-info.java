/** Runs controllers as a process: shared informers, leader election, health checks, metrics and flags. */
@NullMarked
package io.kindsmith.runtime.manager;

import org.jspecify.annotations.NullMarked;
