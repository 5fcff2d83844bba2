/** The plugin's goals and the elements of their configuration. POMs may rely on these; Java code may not. */
@NullMarked
package io.kindsmith.maven;

import org.jspecify.annotations.NullMarked;
