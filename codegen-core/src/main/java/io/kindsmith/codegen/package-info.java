/**
 * The entry points for build tools. {@link io.kindsmith.codegen.Generator} generates into memory, {@link
 * io.kindsmith.codegen.Workspace} keeps a module's files up to date, and {@link io.kindsmith.codegen.Scaffolder} writes
 * a project.
 */
@NullMarked
package io.kindsmith.codegen;

import org.jspecify.annotations.NullMarked;
