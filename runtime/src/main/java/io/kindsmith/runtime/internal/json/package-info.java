/**
 * The only package that calls Jackson. It is public only for other packages, and may change at any time.
 *
 * <p>fabric8 7 brings Jackson 2, and fabric8 8 brings Jackson 3. Only the classes that are named after one link to it.
 */
@NullMarked
package io.kindsmith.runtime.internal.json;

import org.jspecify.annotations.NullMarked;
