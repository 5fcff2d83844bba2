/** Reads YAML and JSON as kubectl does, into a tree with locations, and writes such a tree as YAML. */
@NullMarked
package io.kindsmith.yaml.internal;

import org.jspecify.annotations.NullMarked;
