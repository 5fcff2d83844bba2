/** The AppService kind and its controller. */
@NullMarked
package io.kindsmith.example;

import org.jspecify.annotations.NullMarked;
