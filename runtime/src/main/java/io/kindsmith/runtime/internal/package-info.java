/** Quick decoding into small objects, and shared checks. It is public only for other packages, and may change at any time. */
@NullMarked
package io.kindsmith.runtime.internal;

import org.jspecify.annotations.NullMarked;
