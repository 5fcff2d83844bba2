/** The kinds of string that Kubernetes knows, read and written as its Go code does. */
@NullMarked
package io.kindsmith.validation.internal.text;

import org.jspecify.annotations.NullMarked;
