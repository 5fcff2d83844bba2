/** The only package that calls Jackson. It is public only for other packages, and may change at any time. */
@NullMarked
package io.kindsmith.runtime.internal.json;

import org.jspecify.annotations.NullMarked;
