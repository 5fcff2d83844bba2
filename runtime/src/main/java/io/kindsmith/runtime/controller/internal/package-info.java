/** What a manager needs of its controllers, and users do not. */
@NullMarked
package io.kindsmith.runtime.controller.internal;

import org.jspecify.annotations.NullMarked;
