/** JSON as trees, and what a handler changed in one. */
@NullMarked
package io.kindsmith.webhook.internal.tree;

import org.jspecify.annotations.NullMarked;
