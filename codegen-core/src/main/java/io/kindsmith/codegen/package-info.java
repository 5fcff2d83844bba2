/**
 * The entry points for build tools. {@link io.kindsmith.codegen.Generator} generates into memory, {@link
 * io.kindsmith.codegen.Workspace} keeps a module's files up to date, and {@link io.kindsmith.codegen.Scaffolder} writes
 * a project. {@link io.kindsmith.codegen.CompatCheck} compares CRDs with an earlier release's.
 */
@NullMarked
package io.kindsmith.codegen;

import org.jspecify.annotations.NullMarked;
