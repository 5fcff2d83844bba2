/** An informer by itself. */
@NullMarked
package io.kindsmith.example.podwatcher;

import org.jspecify.annotations.NullMarked;
