/** What Kubernetes checks and fills in beyond a schema, and selectors. */
@NullMarked
package io.kindsmith.testkit.internal.rules;

import org.jspecify.annotations.NullMarked;
