/** What the public API and the test kit share. Not for users. */
@NullMarked
package io.kindsmith.validation.internal;

import org.jspecify.annotations.NullMarked;
