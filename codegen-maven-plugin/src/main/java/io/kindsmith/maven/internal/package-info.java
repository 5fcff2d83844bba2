/** Reads what the generator needs from Maven's model: dependencies, executions and resources. */
@NullMarked
package io.kindsmith.maven.internal;

import org.jspecify.annotations.NullMarked;
