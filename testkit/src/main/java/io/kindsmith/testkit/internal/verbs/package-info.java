/** The API without its transport: routing, authorization, the verbs and garbage collection. */
@NullMarked
package io.kindsmith.testkit.internal.verbs;

import org.jspecify.annotations.NullMarked;
